-- by_key is the name of the access key behind a change.
ALTER TABLE doorbuster_change ADD COLUMN by_key BYTES(128);
ALTER TABLE doorbuster_claim_change ADD COLUMN by_key BYTES(128);

-- extras is JSON: what the campaign's newer rules keep track of.
ALTER TABLE doorbuster_campaign ADD COLUMN extras BLOB;
