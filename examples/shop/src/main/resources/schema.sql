-- Ids are compared exactly, as Doorbuster compares them: "Ann" and "ann" are two buyers.
CREATE TABLE IF NOT EXISTS shop_order (
  id             BIGINT       NOT NULL AUTO_INCREMENT PRIMARY KEY,
  sale           VARCHAR(64)  NOT NULL,
  basket         VARCHAR(64)  NOT NULL,
  buyer          VARCHAR(128) NOT NULL,
  number         VARCHAR(128) NOT NULL,
  state          VARCHAR(16)  NOT NULL,
  cents          BIGINT       NOT NULL,
  refunded_cents BIGINT       NOT NULL DEFAULT 0,
  UNIQUE KEY (sale, basket),
  UNIQUE KEY (sale, buyer, number),
  KEY (sale, state)
) DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS shop_order_line (
  order_id   BIGINT       NOT NULL,
  item       VARCHAR(128) NOT NULL,
  quantity   INT          NOT NULL,
  unit_cents BIGINT       NOT NULL,
  PRIMARY KEY (order_id, item),
  FOREIGN KEY (order_id) REFERENCES shop_order (id)
) DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;
