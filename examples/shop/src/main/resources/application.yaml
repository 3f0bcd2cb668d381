server:
  address: 127.0.0.1
  port: 8081

spring:
  datasource:
    url: jdbc:sqlite:${shop.database}?journal_mode=WAL&busy_timeout=5000
  sql.init.mode: always
  mvc.problemdetails.enabled: true

shop:
  database: doorbuster-data/shop.db
  sale: opening-day
  hold: 30s

doorbuster:
  limits:
    checkout:
      rules:
        - limit: 10
          window: 10s
