-- The console's sessions that were signed out, until they would have run out.
CREATE TABLE doorbuster_sign_out (
  id BYTES(64) NOT NULL PRIMARY KEY,
  expires_at BIGINT NOT NULL
);

-- Revoked keys stay for good, and nodes read only the others.
CREATE INDEX doorbuster_key_revoked ON doorbuster_key (revoked_at, name);

-- The SHA-256 of the definition that an application's configuration last gave.
ALTER TABLE doorbuster_policy ADD COLUMN configured BYTES(64);
