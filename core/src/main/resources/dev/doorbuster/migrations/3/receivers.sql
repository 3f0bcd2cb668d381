-- 1 if the settings say so. Delivery picks campaigns by it.
ALTER TABLE doorbuster_campaign ADD COLUMN test SMALLINT NOT NULL DEFAULT 0;

-- A key's rights beyond its role, with spaces between.
ALTER TABLE doorbuster_key ADD COLUMN rights BYTES(256);

-- types and campaigns are lists with spaces between, or NULL for all. receiver is where the events
-- go, and NULL until a node has said. other_receiver is one that a node asks for in vain.
ALTER TABLE doorbuster_subscription ADD COLUMN types BYTES(4096);
ALTER TABLE doorbuster_subscription ADD COLUMN campaigns BYTES(8192);
ALTER TABLE doorbuster_subscription ADD COLUMN receiver BYTES(512);
ALTER TABLE doorbuster_subscription ADD COLUMN other_receiver BYTES(512);
ALTER TABLE doorbuster_subscription ADD COLUMN other_until BIGINT;

-- A batch that was pulled and is not acknowledged: its last event, its receipt's random number, and
-- when it comes again.
ALTER TABLE doorbuster_cursor ADD COLUMN pulled_seq BIGINT;
ALTER TABLE doorbuster_cursor ADD COLUMN pulled_id BIGINT;
ALTER TABLE doorbuster_cursor ADD COLUMN pulled_until BIGINT;
