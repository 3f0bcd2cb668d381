-- The format is set last.
UPDATE doorbuster_meta SET schema_version = 3 WHERE id = 1 AND schema_version = 2;
