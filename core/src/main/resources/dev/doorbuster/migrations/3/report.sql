-- An item's claims and units by their state. held and sold are the units of the first two.
ALTER TABLE doorbuster_item ADD COLUMN held_claims BIGINT NOT NULL DEFAULT 0;
ALTER TABLE doorbuster_item ADD COLUMN confirmed_claims BIGINT NOT NULL DEFAULT 0;
ALTER TABLE doorbuster_item ADD COLUMN expired_claims BIGINT NOT NULL DEFAULT 0;
ALTER TABLE doorbuster_item ADD COLUMN cancelled_claims BIGINT NOT NULL DEFAULT 0;
ALTER TABLE doorbuster_item ADD COLUMN expired_units BIGINT NOT NULL DEFAULT 0;
ALTER TABLE doorbuster_item ADD COLUMN cancelled_units BIGINT NOT NULL DEFAULT 0;
ALTER TABLE doorbuster_item ADD COLUMN refunded_units BIGINT NOT NULL DEFAULT 0;
ALTER TABLE doorbuster_item ADD COLUMN sold_out_at BIGINT;

-- Counts the claims of earlier formats, in one pass. A cancelled claim was refunded if it had no
-- hold, or was confirmed. MySQL gets an insert that only ever updates, since sql_safe_updates refuses
-- an update with such a join.
-- only mysql
INSERT INTO doorbuster_item (campaign_no, item_no, id, stock, held, sold, claims, version)
SELECT i.campaign_no, i.item_no, i.id, i.stock, i.held, i.sold, i.claims, i.version
FROM (SELECT campaign_no, item_no,
    COUNT(CASE WHEN state = 0 THEN 1 END) AS n0, COUNT(CASE WHEN state = 1 THEN 1 END) AS n1,
    COUNT(CASE WHEN state = 2 THEN 1 END) AS n2, COUNT(CASE WHEN state = 3 THEN 1 END) AS n3,
    SUM(CASE WHEN state = 2 THEN quantity ELSE 0 END) AS u2,
    SUM(CASE WHEN state = 3 THEN quantity ELSE COALESCE(refunded, 0) END) AS returned,
    SUM(CASE WHEN state = 3 AND expires_at > 0 AND COALESCE(confirmed_at, 0) = 0
      THEN quantity ELSE 0 END) AS unpaid
  FROM doorbuster_claim WHERE item_no > 0 GROUP BY campaign_no, item_no) c
JOIN doorbuster_item i ON i.campaign_no = c.campaign_no AND i.item_no = c.item_no
WHERE i.held_claims + i.confirmed_claims + i.expired_claims + i.cancelled_claims = 0
ON DUPLICATE KEY UPDATE doorbuster_item.held_claims = n0, doorbuster_item.confirmed_claims = n1,
  doorbuster_item.expired_claims = n2, doorbuster_item.cancelled_claims = n3,
  doorbuster_item.expired_units = u2, doorbuster_item.cancelled_units = unpaid,
  doorbuster_item.refunded_units = returned - unpaid;

-- only postgresql sqlite
UPDATE doorbuster_item AS i
SET held_claims = n0, confirmed_claims = n1, expired_claims = n2, cancelled_claims = n3,
  expired_units = u2, cancelled_units = unpaid, refunded_units = returned - unpaid
FROM (SELECT campaign_no, item_no,
    COUNT(CASE WHEN state = 0 THEN 1 END) AS n0, COUNT(CASE WHEN state = 1 THEN 1 END) AS n1,
    COUNT(CASE WHEN state = 2 THEN 1 END) AS n2, COUNT(CASE WHEN state = 3 THEN 1 END) AS n3,
    SUM(CASE WHEN state = 2 THEN quantity ELSE 0 END) AS u2,
    SUM(CASE WHEN state = 3 THEN quantity ELSE COALESCE(refunded, 0) END) AS returned,
    SUM(CASE WHEN state = 3 AND expires_at > 0 AND COALESCE(confirmed_at, 0) = 0
      THEN quantity ELSE 0 END) AS unpaid
  FROM doorbuster_claim WHERE item_no > 0 GROUP BY campaign_no, item_no) c
WHERE i.campaign_no = c.campaign_no AND i.item_no = c.item_no
  AND held_claims + confirmed_claims + expired_claims + cancelled_claims = 0;

-- span is the longest of a second, a minute, an hour, a day and 30 days whose first row this is.
-- rebuilt marks the rows that were made from the events of an earlier format, whose own rows covered
-- only the last minutes.
ALTER TABLE doorbuster_pulse ADD COLUMN span INTEGER;
ALTER TABLE doorbuster_pulse ADD COLUMN available_before BIGINT;
ALTER TABLE doorbuster_pulse ADD COLUMN rebuilt SMALLINT;
DELETE FROM doorbuster_pulse WHERE campaign_no > 0 AND span IS NULL;
CREATE INDEX doorbuster_pulse_span ON doorbuster_pulse (campaign_no, span, epoch_second);

-- The refusals of all nodes. Each is counted once for each span.
CREATE TABLE doorbuster_refusal (
  campaign_no CAMPAIGN_NO NOT NULL,
  span INTEGER NOT NULL,
  epoch_second BIGINT NOT NULL,
  code BYTES(32) NOT NULL,
  refused BIGINT NOT NULL,
  PRIMARY KEY (campaign_no, span, epoch_second, code)
);

-- How often each item was refused as sold out.
CREATE TABLE doorbuster_unmet (
  campaign_no CAMPAIGN_NO NOT NULL,
  item_no SMALLINT NOT NULL,
  refused BIGINT NOT NULL,
  PRIMARY KEY (campaign_no, item_no)
);
