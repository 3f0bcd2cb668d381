-- The passes of a waiting room. ticket is a ticket's id. open_until is expires_at until the pass is
-- used or has run out, and then 0. user_id is the first user who got something with it.
CREATE TABLE doorbuster_admission (
  campaign_no CAMPAIGN_NO NOT NULL,
  seq BIGINT NOT NULL,
  ticket BYTES(32) NOT NULL,
  pass_no INTEGER NOT NULL,
  admitted_at BIGINT NOT NULL,
  expires_at BIGINT NOT NULL,
  open_until BIGINT NOT NULL,
  user_id BYTES(128),
  batch_id BIGINT,
  PRIMARY KEY (campaign_no, seq)
);

CREATE UNIQUE INDEX doorbuster_admission_ticket ON doorbuster_admission (campaign_no, ticket, pass_no);

CREATE INDEX doorbuster_admission_open ON doorbuster_admission (campaign_no, open_until);
