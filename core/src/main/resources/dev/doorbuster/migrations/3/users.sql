-- The rows of each user who has totals, in order. An index would cost every buyer a write.
CREATE TABLE doorbuster_user_row (
  campaign_no CAMPAIGN_NO NOT NULL,
  user_id BYTES(128) NOT NULL,
  seq BIGINT NOT NULL,
  PRIMARY KEY (campaign_no, user_id, seq)
);

INSERT INTO doorbuster_user_row (campaign_no, user_id, seq)
SELECT c.campaign_no, c.user_id, c.seq FROM doorbuster_user u
JOIN doorbuster_claim c ON c.campaign_no = u.campaign_no AND c.user_id = u.user_id
WHERE NOT EXISTS (SELECT 1 FROM doorbuster_user_row r
  WHERE r.campaign_no = c.campaign_no AND r.user_id = c.user_id AND r.seq = c.seq);

-- Such a user's latest entry for each item, which is the only one that can be waiting.
CREATE TABLE doorbuster_user_entry (
  campaign_no CAMPAIGN_NO NOT NULL,
  user_id BYTES(128) NOT NULL,
  item_no SMALLINT NOT NULL,
  seq BIGINT NOT NULL,
  PRIMARY KEY (campaign_no, user_id, item_no)
);

INSERT INTO doorbuster_user_entry (campaign_no, user_id, item_no, seq)
SELECT c.campaign_no, c.user_id, c.entry_item, c.seq FROM doorbuster_user u
JOIN doorbuster_claim c ON c.campaign_no = u.campaign_no AND c.user_id = u.user_id
WHERE c.entry_state = 0 AND NOT EXISTS (SELECT 1 FROM doorbuster_user_entry e
  WHERE e.campaign_no = c.campaign_no AND e.user_id = c.user_id AND e.item_no = c.entry_item);

-- Offers go by the line's own key. With this index, a planner could choose to walk the whole line.
-- only mysql
ALTER TABLE doorbuster_line DROP INDEX doorbuster_line_place;

-- only postgresql sqlite
DROP INDEX IF EXISTS doorbuster_line_place;
