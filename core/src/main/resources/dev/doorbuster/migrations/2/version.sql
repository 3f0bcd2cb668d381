-- The format is set last, and in one statement: the first for an upgrade, the second for a new ledger.
UPDATE doorbuster_meta SET schema_version = 2, format1_nodes = 1 WHERE id = 1 AND schema_version = 1;

INSERT INTO doorbuster_meta (id, ledger_id, schema_version)
SELECT 1, RANDOM_ID, 2 FROM (SELECT 1 AS n) AS one_row
WHERE NOT EXISTS (SELECT 1 FROM doorbuster_meta);
