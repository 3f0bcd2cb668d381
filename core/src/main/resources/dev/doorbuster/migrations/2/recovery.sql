-- Where a campaign is in its history. birth is random; a campaign of format 1 goes by created_at.
-- set_id is the last write set, which led to set_version: nodes of format 1 write neither.
-- mark_seq and mark_id are the seq and batch_id of the last change that has a batch_id.
-- recovery: 0 none, 1 lost commits are being put back. stopped: 1 while paused for lost commits.
ALTER TABLE doorbuster_campaign ADD COLUMN birth BIGINT;
ALTER TABLE doorbuster_campaign ADD COLUMN epoch BIGINT NOT NULL DEFAULT 0;
ALTER TABLE doorbuster_campaign ADD COLUMN set_id BIGINT NOT NULL DEFAULT 0;
ALTER TABLE doorbuster_campaign ADD COLUMN set_version BIGINT NOT NULL DEFAULT 0;
ALTER TABLE doorbuster_campaign ADD COLUMN mark_seq BIGINT NOT NULL DEFAULT 0;
ALTER TABLE doorbuster_campaign ADD COLUMN mark_id BIGINT NOT NULL DEFAULT 0;
ALTER TABLE doorbuster_campaign ADD COLUMN recovery SMALLINT NOT NULL DEFAULT 0;
ALTER TABLE doorbuster_campaign ADD COLUMN stopped SMALLINT NOT NULL DEFAULT 0;

-- What nodes hand in when the database has lost commits. Part 0 is a place that a node saw; the
-- others are the pieces of the write set that led there. epoch is the campaign's at the time.
CREATE TABLE doorbuster_deposit (
  campaign_no CAMPAIGN_NO NOT NULL,
  epoch BIGINT NOT NULL,
  set_id BIGINT NOT NULL,
  part INTEGER NOT NULL,
  parent_id BIGINT NOT NULL,
  from_version BIGINT NOT NULL,
  to_version BIGINT NOT NULL,
  certain SMALLINT NOT NULL,
  data BLOB NOT NULL,
  PRIMARY KEY (campaign_no, epoch, set_id, part)
);

-- One row of JSON: the running nodes, the servers that they know, and who has reported in.
CREATE TABLE doorbuster_roll (
  id SMALLINT NOT NULL PRIMARY KEY,
  state BLOB NOT NULL
);

INSERT INTO doorbuster_roll (id, state)
SELECT 1, '{}' FROM (SELECT 1 AS n) AS one_row
WHERE NOT EXISTS (SELECT 1 FROM doorbuster_roll);
