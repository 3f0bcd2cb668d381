-- Doorbuster's ledger, format 1. Times are milliseconds since 1970, by the database's clock.

-- phase: 0 running, 1 paused, 2 ended, 3 being erased, 4 erased.
-- version is the sequence number of the last change. No hold runs out before next_expiry.
CREATE TABLE IF NOT EXISTS doorbuster_campaign (
  campaign_no INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  phase SMALLINT NOT NULL,
  version BIGINT NOT NULL,
  revision BIGINT NOT NULL,
  draws BIGINT NOT NULL,
  created_at BIGINT NOT NULL,
  changed_at BIGINT NOT NULL,
  next_expiry BIGINT,
  due_at BIGINT,
  request_hash TEXT NOT NULL,
  seed TEXT,
  search TEXT NOT NULL,
  settings TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS doorbuster_campaign_due ON doorbuster_campaign (due_at);

-- odds is the probability in billionths. version is the campaign's when the row last changed.
CREATE TABLE IF NOT EXISTS doorbuster_item (
  campaign_no INTEGER NOT NULL,
  item_no SMALLINT NOT NULL,
  id TEXT NOT NULL,
  name TEXT,
  user_limit BIGINT,
  odds INTEGER,
  stock BIGINT NOT NULL,
  held BIGINT NOT NULL,
  sold BIGINT NOT NULL,
  claims BIGINT NOT NULL,
  version BIGINT NOT NULL,
  PRIMARY KEY (campaign_no, item_no),
  CONSTRAINT doorbuster_item_counts CHECK (held >= 0 AND sold >= 0 AND held + sold <= stock)
) WITHOUT ROWID;

-- One row for each claim or draw, which also stands for the events that made it.
-- A lost draw has no item; a win takes two sequence numbers.
-- state: 0 held, 1 confirmed, 2 expired, 3 cancelled. A claim never held was confirmed when made.
-- role: 0 admin, 1 app, 2 system. batch_id marks the first change of a transaction.
CREATE TABLE IF NOT EXISTS doorbuster_claim (
  campaign_no INTEGER NOT NULL,
  seq BIGINT NOT NULL,
  user_id TEXT NOT NULL,
  idem_key TEXT NOT NULL,
  created_at BIGINT NOT NULL,
  role SMALLINT NOT NULL,
  item_no SMALLINT,
  quantity INTEGER,
  state SMALLINT,
  reference TEXT,
  expires_at BIGINT,
  confirmed_at BIGINT,
  cancelled_at BIGINT,
  draw_no BIGINT,
  roll INTEGER,
  chances_left BIGINT,
  batch_id BIGINT,
  PRIMARY KEY (campaign_no, seq)
) WITHOUT ROWID;
CREATE UNIQUE INDEX IF NOT EXISTS doorbuster_claim_key ON doorbuster_claim (campaign_no, user_id, idem_key);

-- The claims that are held, in the order in which they run out.
CREATE TABLE IF NOT EXISTS doorbuster_hold (
  campaign_no INTEGER NOT NULL,
  expires_at BIGINT NOT NULL,
  seq BIGINT NOT NULL,
  PRIMARY KEY (campaign_no, expires_at, seq)
) WITHOUT ROWID;

-- A user's totals, kept from the second claim or draw on, or once chances are given.
-- Until then the user's one row in doorbuster_claim says it all.
CREATE TABLE IF NOT EXISTS doorbuster_user (
  campaign_no INTEGER NOT NULL,
  user_id TEXT NOT NULL,
  units BIGINT NOT NULL,
  draws BIGINT NOT NULL,
  regular_draws BIGINT NOT NULL,
  epoch_day BIGINT NOT NULL,
  day_draws BIGINT NOT NULL,
  given_left BIGINT NOT NULL,
  PRIMARY KEY (campaign_no, user_id)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS doorbuster_user_item (
  campaign_no INTEGER NOT NULL,
  user_id TEXT NOT NULL,
  item_no SMALLINT NOT NULL,
  units BIGINT NOT NULL,
  PRIMARY KEY (campaign_no, user_id, item_no)
) WITHOUT ROWID;

-- Events of claims after they were made.
CREATE TABLE IF NOT EXISTS doorbuster_claim_change (
  campaign_no INTEGER NOT NULL,
  seq BIGINT NOT NULL,
  type TEXT NOT NULL,
  changed_at BIGINT NOT NULL,
  role SMALLINT NOT NULL,
  actor TEXT,
  reason TEXT,
  item_no SMALLINT NOT NULL,
  batch_id BIGINT,
  claim_seq BIGINT NOT NULL,
  PRIMARY KEY (campaign_no, seq)
) WITHOUT ROWID;

-- Events of the campaign, its items and given chances, with their data as JSON.
-- user_id is the receiver of chances, and empty for all else.
CREATE TABLE IF NOT EXISTS doorbuster_change (
  campaign_no INTEGER NOT NULL,
  seq BIGINT NOT NULL,
  type TEXT NOT NULL,
  changed_at BIGINT NOT NULL,
  role SMALLINT NOT NULL,
  actor TEXT,
  reason TEXT,
  item_no SMALLINT,
  batch_id BIGINT,
  user_id TEXT NOT NULL,
  idem_key TEXT,
  data_chars INTEGER NOT NULL,
  data TEXT NOT NULL,
  PRIMARY KEY (campaign_no, seq)
) WITHOUT ROWID;
CREATE UNIQUE INDEX IF NOT EXISTS doorbuster_change_key ON doorbuster_change (campaign_no, user_id, idem_key);

-- How many claims had been made before each second in which something changed.
CREATE TABLE IF NOT EXISTS doorbuster_pulse (
  campaign_no INTEGER NOT NULL,
  epoch_second BIGINT NOT NULL,
  claims_before BIGINT NOT NULL,
  PRIMARY KEY (campaign_no, epoch_second)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS doorbuster_policy (
  id TEXT NOT NULL PRIMARY KEY,
  revision BIGINT NOT NULL,
  definition TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS doorbuster_subscription (
  name TEXT NOT NULL PRIMARY KEY,
  owner TEXT,
  lease_until BIGINT NOT NULL
) WITHOUT ROWID;

-- The last event that a subscription has delivered. With no row, it has delivered none.
CREATE TABLE IF NOT EXISTS doorbuster_cursor (
  campaign_no INTEGER NOT NULL,
  name TEXT NOT NULL,
  seq BIGINT NOT NULL,
  PRIMARY KEY (campaign_no, name)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS doorbuster_meta (
  id SMALLINT NOT NULL PRIMARY KEY,
  ledger_id TEXT NOT NULL,
  schema_version INTEGER NOT NULL
) WITHOUT ROWID;

INSERT INTO doorbuster_meta (id, ledger_id, schema_version)
SELECT 1, lower(hex(randomblob(8))), 1
WHERE NOT EXISTS (SELECT 1 FROM doorbuster_meta);
