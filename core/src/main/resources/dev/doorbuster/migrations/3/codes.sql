-- An item's codes, numbered by place in the order in which they were loaded. digest is the start of
-- a code's SHA-256: no index holds a code, so no error of the database can quote one. A withdrawal
-- negates the place, so that the search for the next codes never has to pass it.
CREATE TABLE doorbuster_code (
  campaign_no CAMPAIGN_NO NOT NULL,
  item_no SMALLINT NOT NULL,
  place BIGINT NOT NULL,
  digest BIGINT NOT NULL,
  withdrawn_seq BIGINT,
  code BYTES(512) NOT NULL,
  PRIMARY KEY (campaign_no, item_no, place)
);
CREATE INDEX doorbuster_code_digest ON doorbuster_code (campaign_no, digest);

-- The codes that claims have. They are given in order, so the highest place says which is next.
CREATE TABLE doorbuster_code_given (
  campaign_no CAMPAIGN_NO NOT NULL,
  item_no SMALLINT NOT NULL,
  place BIGINT NOT NULL,
  claim_seq BIGINT NOT NULL,
  PRIMARY KEY (campaign_no, item_no, place)
);
CREATE INDEX doorbuster_code_claim ON doorbuster_code_given (campaign_no, claim_seq);

-- The keys of requests that leave no row of their own. subject is a basket's seq, 0 for the loads
-- and withdrawals of codes, or -1 for adjustments. request is a hash.
CREATE TABLE doorbuster_receipt (
  campaign_no CAMPAIGN_NO NOT NULL,
  subject BIGINT NOT NULL,
  idem_key BYTES(128) NOT NULL,
  request BYTES(64) NOT NULL,
  seq BIGINT NOT NULL,
  units BIGINT NOT NULL,
  shortfalls BYTES(16384),
  PRIMARY KEY (campaign_no, subject, idem_key)
);
