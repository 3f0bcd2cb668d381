-- Doorbuster's ledger, format 1. Times are milliseconds since 1970, by the database's clock.

-- phase: 0 running, 1 paused, 2 ended, 3 being erased, 4 erased.
-- version is the sequence number of the last change. No hold runs out before next_expiry.
CREATE TABLE IF NOT EXISTS doorbuster_campaign (
  campaign_no INTEGER NOT NULL AUTO_INCREMENT PRIMARY KEY,
  id VARBINARY(64) NOT NULL UNIQUE,
  phase SMALLINT NOT NULL,
  version BIGINT NOT NULL,
  revision BIGINT NOT NULL,
  draws BIGINT NOT NULL,
  created_at BIGINT NOT NULL,
  changed_at BIGINT NOT NULL,
  next_expiry BIGINT,
  due_at BIGINT,
  request_hash VARBINARY(64) NOT NULL,
  seed VARBINARY(64),
  search VARBINARY(2048) NOT NULL,
  settings VARBINARY(4096) NOT NULL,
  KEY doorbuster_campaign_due (due_at)
) ENGINE = InnoDB;

-- odds is the probability in billionths. version is the campaign's when the row last changed.
CREATE TABLE IF NOT EXISTS doorbuster_item (
  campaign_no INTEGER NOT NULL,
  item_no SMALLINT NOT NULL,
  id VARBINARY(64) NOT NULL,
  name VARBINARY(800),
  user_limit BIGINT,
  odds INTEGER,
  stock BIGINT NOT NULL,
  held BIGINT NOT NULL,
  sold BIGINT NOT NULL,
  claims BIGINT NOT NULL,
  version BIGINT NOT NULL,
  PRIMARY KEY (campaign_no, item_no),
  CONSTRAINT doorbuster_item_counts CHECK (held >= 0 AND sold >= 0 AND held + sold <= stock)
) ENGINE = InnoDB;

-- One row for each claim or draw, which also stands for the events that made it.
-- A lost draw has no item; a win takes two sequence numbers.
-- state: 0 held, 1 confirmed, 2 expired, 3 cancelled. A claim never held was confirmed when made.
-- role: 0 admin, 1 app, 2 system. batch_id marks the first change of a transaction.
CREATE TABLE IF NOT EXISTS doorbuster_claim (
  campaign_no INTEGER NOT NULL,
  seq BIGINT NOT NULL,
  user_id VARBINARY(128) NOT NULL,
  idem_key VARBINARY(128) NOT NULL,
  created_at BIGINT NOT NULL,
  role SMALLINT NOT NULL,
  item_no SMALLINT,
  quantity INTEGER,
  state SMALLINT,
  reference VARBINARY(128),
  expires_at BIGINT,
  confirmed_at BIGINT,
  cancelled_at BIGINT,
  draw_no BIGINT,
  roll INTEGER,
  chances_left BIGINT,
  batch_id BIGINT,
  PRIMARY KEY (campaign_no, seq),
  UNIQUE KEY doorbuster_claim_key (campaign_no, user_id, idem_key)
) ENGINE = InnoDB;

-- The claims that are held, in the order in which they run out.
CREATE TABLE IF NOT EXISTS doorbuster_hold (
  campaign_no INTEGER NOT NULL,
  expires_at BIGINT NOT NULL,
  seq BIGINT NOT NULL,
  PRIMARY KEY (campaign_no, expires_at, seq)
) ENGINE = InnoDB;

-- A user's totals, kept from the second claim or draw on, or once chances are given.
-- Until then the user's one row in doorbuster_claim says it all.
CREATE TABLE IF NOT EXISTS doorbuster_user (
  campaign_no INTEGER NOT NULL,
  user_id VARBINARY(128) NOT NULL,
  units BIGINT NOT NULL,
  draws BIGINT NOT NULL,
  regular_draws BIGINT NOT NULL,
  epoch_day BIGINT NOT NULL,
  day_draws BIGINT NOT NULL,
  given_left BIGINT NOT NULL,
  PRIMARY KEY (campaign_no, user_id)
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS doorbuster_user_item (
  campaign_no INTEGER NOT NULL,
  user_id VARBINARY(128) NOT NULL,
  item_no SMALLINT NOT NULL,
  units BIGINT NOT NULL,
  PRIMARY KEY (campaign_no, user_id, item_no)
) ENGINE = InnoDB;

-- Events of claims after they were made.
CREATE TABLE IF NOT EXISTS doorbuster_claim_change (
  campaign_no INTEGER NOT NULL,
  seq BIGINT NOT NULL,
  type VARBINARY(32) NOT NULL,
  changed_at BIGINT NOT NULL,
  role SMALLINT NOT NULL,
  actor VARBINARY(128),
  reason VARBINARY(2048),
  item_no SMALLINT NOT NULL,
  batch_id BIGINT,
  claim_seq BIGINT NOT NULL,
  PRIMARY KEY (campaign_no, seq)
) ENGINE = InnoDB;

-- Events of the campaign, its items and given chances, with their data as JSON.
-- user_id is the receiver of chances, and empty for all else.
CREATE TABLE IF NOT EXISTS doorbuster_change (
  campaign_no INTEGER NOT NULL,
  seq BIGINT NOT NULL,
  type VARBINARY(32) NOT NULL,
  changed_at BIGINT NOT NULL,
  role SMALLINT NOT NULL,
  actor VARBINARY(128),
  reason VARBINARY(2048),
  item_no SMALLINT,
  batch_id BIGINT,
  user_id VARBINARY(128) NOT NULL,
  idem_key VARBINARY(128),
  data_chars INTEGER NOT NULL,
  data MEDIUMBLOB NOT NULL,
  PRIMARY KEY (campaign_no, seq),
  UNIQUE KEY doorbuster_change_key (campaign_no, user_id, idem_key)
) ENGINE = InnoDB;

-- How many claims had been made before each second in which something changed.
CREATE TABLE IF NOT EXISTS doorbuster_pulse (
  campaign_no INTEGER NOT NULL,
  epoch_second BIGINT NOT NULL,
  claims_before BIGINT NOT NULL,
  PRIMARY KEY (campaign_no, epoch_second)
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS doorbuster_policy (
  id VARBINARY(64) NOT NULL PRIMARY KEY,
  revision BIGINT NOT NULL,
  definition MEDIUMBLOB NOT NULL
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS doorbuster_subscription (
  name VARBINARY(64) NOT NULL PRIMARY KEY,
  owner VARBINARY(64),
  lease_until BIGINT NOT NULL
) ENGINE = InnoDB;

-- The last event that a subscription has delivered. With no row, it has delivered none.
CREATE TABLE IF NOT EXISTS doorbuster_cursor (
  campaign_no INTEGER NOT NULL,
  name VARBINARY(64) NOT NULL,
  seq BIGINT NOT NULL,
  PRIMARY KEY (campaign_no, name)
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS doorbuster_meta (
  id SMALLINT NOT NULL PRIMARY KEY,
  ledger_id VARBINARY(32) NOT NULL,
  schema_version INTEGER NOT NULL
) ENGINE = InnoDB;

INSERT INTO doorbuster_meta (id, ledger_id, schema_version)
SELECT 1, LEFT(SHA2(CONCAT(UUID(), RAND()), 256), 16), 1 FROM DUAL
WHERE NOT EXISTS (SELECT 1 FROM doorbuster_meta);
