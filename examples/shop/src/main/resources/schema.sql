CREATE TABLE IF NOT EXISTS shop_order (
  sale   VARCHAR(64)  NOT NULL,
  buyer  VARCHAR(128) NOT NULL,
  number VARCHAR(128) NOT NULL,
  claim  VARCHAR(64)  NOT NULL,
  state  VARCHAR(16)  NOT NULL,
  PRIMARY KEY (sale, buyer, number)
);
