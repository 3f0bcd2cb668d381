-- first_quantity is kept when a line's quantity changes. A basket's first row has in added_lines
-- the seq of each line that joined later, with commas between.
ALTER TABLE doorbuster_claim ADD COLUMN first_quantity INTEGER;
ALTER TABLE doorbuster_claim ADD COLUMN added_lines BLOB;

-- A change of quantity has the hold's expiry in amount, and the quantities in units and units_before.
-- An extension has its quantity in units, unless an earlier release stored it.
ALTER TABLE doorbuster_claim_change ADD COLUMN units_before INTEGER;
