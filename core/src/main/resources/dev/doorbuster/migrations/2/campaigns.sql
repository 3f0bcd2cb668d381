-- by_key is the name of the access key behind a change.
ALTER TABLE doorbuster_change ADD COLUMN by_key BYTES(128);
ALTER TABLE doorbuster_claim_change ADD COLUMN by_key BYTES(128);

-- extras is JSON: what the campaign's newer rules keep track of.
ALTER TABLE doorbuster_campaign ADD COLUMN extras BLOB;

-- only mysql
ALTER TABLE doorbuster_campaign MODIFY settings BLOB NOT NULL;

-- details is JSON: tags, times, release and tiers. waiting counts the entries that wait for 1, 2, ...
-- units, with commas between. A removed item keeps its row and its number.
ALTER TABLE doorbuster_item ADD COLUMN details BLOB;
ALTER TABLE doorbuster_item ADD COLUMN written_off BIGINT;
ALTER TABLE doorbuster_item ADD COLUMN waiting BYTES(200);
ALTER TABLE doorbuster_item ADD COLUMN removed SMALLINT;

-- Rows can share a caller's key: a basket's lines, a batch of draws, an entry and its claim. All but
-- the first then have it in shared_key, and a stand-in in idem_key. group_seq is the first row of a
-- basket or a batch.
ALTER TABLE doorbuster_claim ADD COLUMN shared_key BYTES(128);
ALTER TABLE doorbuster_claim ADD COLUMN group_seq BIGINT;
ALTER TABLE doorbuster_claim ADD COLUMN group_size SMALLINT;

-- refunded counts the units refunded while others were left. first_expires_at is kept when a hold
-- is extended. imported holds the time, the state and the refunded units at the import.
ALTER TABLE doorbuster_claim ADD COLUMN refunded INTEGER;
ALTER TABLE doorbuster_claim ADD COLUMN first_expires_at BIGINT;
ALTER TABLE doorbuster_claim ADD COLUMN imported BYTES(48);
ALTER TABLE doorbuster_claim ADD COLUMN tier BYTES(64);

-- identities are name:hash, and charges are the scope:period of each counter that the row is in.
ALTER TABLE doorbuster_claim ADD COLUMN identities BYTES(400);
ALTER TABLE doorbuster_claim ADD COLUMN charges BYTES(640);

-- An entry has entry_item in place of item_no. entry_state: 0 waiting, 1 served, 2 withdrawn,
-- 3 skipped. linked_seq leads from a served entry to its claim, and back.
ALTER TABLE doorbuster_claim ADD COLUMN entry_item SMALLINT;
ALTER TABLE doorbuster_claim ADD COLUMN entry_state SMALLINT;
ALTER TABLE doorbuster_claim ADD COLUMN weight SMALLINT;
ALTER TABLE doorbuster_claim ADD COLUMN linked_seq BIGINT;

-- amount is an extension's new expiry, or all the units refunded up to a part refund. units is
-- those of one refund, and negative if they were written off; null if it was whole and restocked.
ALTER TABLE doorbuster_claim_change ADD COLUMN amount BIGINT;
ALTER TABLE doorbuster_claim_change ADD COLUMN units INTEGER;

-- Confirmations and expiries of one batch share a row. sharers has a comma for each later seq, then
-- claim_seq:item_no if that change is one of them, and amount is their number.
ALTER TABLE doorbuster_claim_change ADD COLUMN sharers BYTES(1700);

-- How many draws running gave nothing or the fallback.
ALTER TABLE doorbuster_user ADD COLUMN misses BIGINT;

-- The units under each limit. scope is the limit's number, and holder a user or an identity's hash.
-- period_no is 0, a day since 1970, or minus an item's number for the units that entries wait for.
CREATE TABLE doorbuster_counter (
  campaign_no CAMPAIGN_NO NOT NULL,
  holder BYTES(128) NOT NULL,
  scope_no BIGINT NOT NULL,
  period_no BIGINT NOT NULL,
  units BIGINT NOT NULL,
  PRIMARY KEY (campaign_no, scope_no, period_no, holder)
);

-- The keys of refunds. units is negative if they were written off.
CREATE TABLE doorbuster_refund (
  campaign_no CAMPAIGN_NO NOT NULL,
  claim_seq BIGINT NOT NULL,
  idem_key BYTES(128) NOT NULL,
  units INTEGER NOT NULL,
  PRIMARY KEY (campaign_no, claim_seq, idem_key)
);

-- The entries that wait. place is an entry's seq, or in a raffle the start of its ticket, below zero.
CREATE TABLE doorbuster_line (
  campaign_no CAMPAIGN_NO NOT NULL,
  item_no SMALLINT NOT NULL,
  quantity SMALLINT NOT NULL,
  place BIGINT NOT NULL,
  seq BIGINT NOT NULL,
  PRIMARY KEY (campaign_no, item_no, quantity, place, seq)
);
CREATE INDEX doorbuster_line_place ON doorbuster_line (campaign_no, place, seq);

-- A large campaign's own events are stored without its items. When an item first changes after such
-- an event, its JSON is kept here under that event's seq.
CREATE TABLE doorbuster_item_past (
  campaign_no CAMPAIGN_NO NOT NULL,
  seq BIGINT NOT NULL,
  item_no SMALLINT NOT NULL,
  data BLOB NOT NULL,
  PRIMARY KEY (campaign_no, seq, item_no)
);

-- With last_seq, a row stands for all the holds from seq up to there that run out at its time. It
-- stays until then, whatever becomes of them.
ALTER TABLE doorbuster_hold ADD COLUMN last_seq BIGINT;
