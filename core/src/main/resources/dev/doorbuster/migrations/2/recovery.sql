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
-- kind: 0 a set that may have been committed, 1 one that was, 2 a place, 3 a gap to be filled.
CREATE TABLE doorbuster_deposit (
  campaign_no CAMPAIGN_NO NOT NULL,
  epoch BIGINT NOT NULL,
  set_id BIGINT NOT NULL,
  part INTEGER NOT NULL,
  kind SMALLINT NOT NULL,
  parent_id BIGINT NOT NULL,
  from_version BIGINT NOT NULL,
  to_version BIGINT NOT NULL,
  mark_seq BIGINT NOT NULL,
  mark_id BIGINT NOT NULL,
  data BLOB NOT NULL,
  PRIMARY KEY (campaign_no, epoch, set_id, part)
);

-- JSON: the running nodes, the servers that they know, and who has reported in. Each shard has one
-- row, whose campaign_no is the shard's own number, from 0.
CREATE TABLE doorbuster_roll (
  campaign_no CAMPAIGN_NO NOT NULL,
  state BLOB NOT NULL,
  PRIMARY KEY (campaign_no)
);
