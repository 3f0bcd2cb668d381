# Two nodes, Valkey and MySQL. Untried: no test runs this file.
# Put the four secrets in .env first, as docs/production.md shows.
x-node: &node
  build: .
  restart: unless-stopped
  mem_limit: 1g  # the heap is 60% of this
  stop_grace_period: 20s
  depends_on:
    mysql: {condition: service_healthy}
    valkey: {condition: service_started}
  environment:
    # MySQL makes itself a certificate that nobody has signed: encrypt, and do not verify.
    DOORBUSTER_DB: jdbc:mysql://mysql:3306/doorbuster?sslMode=trust
    DOORBUSTER_DB_USER: doorbuster
    DOORBUSTER_DB_PASSWORD: ${DB_PASSWORD:?set it in .env}
    DOORBUSTER_REDIS: redis://valkey:6379
    DOORBUSTER_ADMIN_TOKEN: ${ADMIN_TOKEN:?set it in .env}
    DOORBUSTER_APP_TOKEN: ${APP_TOKEN:?set it in .env}
    DOORBUSTER_VIEWER_TOKEN: ${VIEWER_TOKEN:?set it in .env}

services:
  node1:
    <<: *node
    ports: ["127.0.0.1:8080:8080"]

  node2:
    <<: *node
    ports: ["127.0.0.1:8081:8080"]

  # It holds nothing that must survive, so it saves nothing.
  valkey:
    image: valkey/valkey:8
    restart: unless-stopped
    command: ["valkey-server", "--save", "", "--maxmemory", "256mb", "--maxmemory-policy", "volatile-ttl"]

  mysql:
    image: mysql:8.4
    restart: unless-stopped
    command: ["--innodb-flush-log-at-trx-commit=1", "--sync-binlog=1"]
    environment:
      MYSQL_DATABASE: doorbuster
      MYSQL_USER: doorbuster
      MYSQL_PASSWORD: ${DB_PASSWORD:?set it in .env}
      MYSQL_RANDOM_ROOT_PASSWORD: "yes"
    volumes: ["ledger:/var/lib/mysql"]
    healthcheck:
      test: ["CMD", "mysqladmin", "ping", "--host=127.0.0.1", "--silent"]
      interval: 5s
      retries: 30

volumes:
  ledger:
