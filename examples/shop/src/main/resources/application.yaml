server:
  address: 127.0.0.1
  port: 8081

spring:
  datasource:
    # Or jdbc:mysql://…: both drivers are there.
    url: jdbc:mariadb://127.0.0.1:3306/shop
    username: shop
  sql.init.mode: always
  mvc.problemdetails.enabled: true

shop:
  sale: opening-day
  hold: 30s
  time-to-pay: 2m
  reconcile-every: 10s
  room-per-minute: 0

doorbuster:
  # Only while the sale has a waiting room. Paying needs no pass, which may have run out by then.
  rooms:
    - {campaign: "${shop.sale}", patterns: /, methods: GET}
    - {campaign: "${shop.sale}", patterns: /api/buyers/*/orders/*, methods: PUT}
  limits:
    checkout:
      rules:
        - {name: burst, limit: 10, window: 10s}
    checkout-address:
      rules:
        - {name: burst, limit: 200, window: 10s}
