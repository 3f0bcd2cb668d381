-- A pause for lost commits is now kept with the campaign's other states, and stopped stays 0.
UPDATE doorbuster_campaign SET extras = CASE WHEN COALESCE(extras, '') = '' THEN '{"halted":true}'
  ELSE CONCAT('{"halted":true,', SUBSTR(extras, 2)) END, stopped = 0
WHERE campaign_no > 0 AND stopped = 1;

-- Nodes give campaigns their numbers, so that one whose creation was lost can have its own back.
-- only postgresql
ALTER TABLE doorbuster_campaign ALTER COLUMN campaign_no DROP IDENTITY IF EXISTS;

-- A policy's revision was random. It now comes from the clock, so that the later of two is known.
UPDATE doorbuster_policy SET revision = 1
WHERE id > '' AND (revision < 1 OR revision > 9000000000000000);
