-- A random number that every change to the keys replaces. Nodes poll it.
ALTER TABLE doorbuster_meta ADD COLUMN keys_revision BIGINT NOT NULL DEFAULT 0;

-- A revoked key keeps its row, so that its name stays taken. campaigns is a list with spaces
-- between, or NULL for all.
CREATE TABLE doorbuster_key (
  name BYTES(64) NOT NULL PRIMARY KEY,
  role BYTES(16) NOT NULL,
  campaigns BYTES(8192),
  expires_at BIGINT,
  created_at BIGINT NOT NULL,
  created_by BYTES(64),
  used_at BIGINT,
  secret_hash BYTES(64) NOT NULL,
  signing_key BYTES(64) NOT NULL,
  revoked_at BIGINT
);

-- entry_id is random, and lets a node tell whether a write of unknown outcome was committed.
CREATE TABLE doorbuster_log (
  seq BIGINT NOT NULL PRIMARY KEY,
  entry_id BIGINT NOT NULL UNIQUE,
  logged_at BIGINT NOT NULL,
  action BYTES(32) NOT NULL,
  subject BYTES(128) NOT NULL,
  detail BYTES(8192),
  role BYTES(16) NOT NULL,
  key_name BYTES(64),
  actor BYTES(128),
  reason BYTES(2048)
);

-- Why a subscription's delivery last failed, until that campaign's events get through.
ALTER TABLE doorbuster_subscription ADD COLUMN last_error BYTES(2048);
ALTER TABLE doorbuster_subscription ADD COLUMN last_error_at BIGINT;
ALTER TABLE doorbuster_subscription ADD COLUMN last_error_campaign_no BIGINT;
