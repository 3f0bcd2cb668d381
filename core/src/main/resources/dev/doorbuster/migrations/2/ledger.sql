-- reader is the oldest format whose nodes may serve the campaign.
ALTER TABLE doorbuster_campaign ADD COLUMN reader SMALLINT NOT NULL DEFAULT 1;

-- only mysql
ALTER TABLE doorbuster_item MODIFY id BYTES(128) NOT NULL;

-- 1 while nodes of format 1 may still be running, from an upgrade until the operator ends it.
ALTER TABLE doorbuster_meta ADD COLUMN format1_nodes SMALLINT NOT NULL DEFAULT 0;

-- Raised by a node whose writes were refused, to find out whether they are taken again.
ALTER TABLE doorbuster_meta ADD COLUMN probes BIGINT NOT NULL DEFAULT 0;

-- Each campaign's number, in a ledger on several servers. On one server it stays empty.
CREATE TABLE doorbuster_directory (
  id BYTES(64) NOT NULL PRIMARY KEY,
  number BIGINT NOT NULL UNIQUE
);
