-- Each backfill names the key, since sql_safe_updates refuses an update that does not.

-- A campaign of format 1 had no random birth, and went by the time of its creation.
UPDATE doorbuster_campaign SET birth = created_at WHERE campaign_no > 0 AND birth IS NULL;

-- Format 2 marked the kind, so that nodes of format 1 would fail on it.
UPDATE doorbuster_campaign SET settings = REPLACE(REPLACE(settings,
  '"kind":"SALE_2"', '"kind":"SALE"'), '"kind":"DRAW_2"', '"kind":"DRAW"')
WHERE campaign_no > 0;

-- Format 1 kept no misses. They count only on a wheel where all its draws were blank.
UPDATE doorbuster_user SET misses = draws WHERE campaign_no > 0 AND misses IS NULL;

-- A node of format 2 reads these in every transaction, so one that is still there can write nothing.
-- set_id and the mark stay true without set_version: they are those of the last commit that set them.
ALTER TABLE doorbuster_campaign DROP COLUMN reader;
ALTER TABLE doorbuster_campaign DROP COLUMN set_version;
ALTER TABLE doorbuster_meta DROP COLUMN format1_nodes;
