-- Admits a batch of one node's requests for one campaign. It holds no truth: any key may vanish.
-- KEYS  the node's last reply, then the items, then the rate keys of those who pay; one hash tag
-- ARGV  1  node id, call number, number of items
--       2  for each item: the campaign's version and the units available as the node knows them,
--          and the node's ticket: the units that it was admitted and has not yet had decided
--       3  for each line: its item's place in ARGV[2] or 0, its quantity, and what its request pays
--          of the rate limit; or FURTHER, if it belongs to the request of the line before
--       then the rate limit's rule, if anyone pays
-- Reply for each line: ADMIT, WAIT, GONE, or how many milliseconds the rate limit asks it to wait.
--       A request has reserved its units only if all its lines say ADMIT.
-- Item  TAG, then the mirror (version, available, lapses at), then tickets (node, units, lapses at)
-- All numbers are little-endian doubles.

--@include limit-rule.lua

local ADMIT, WAIT, GONE, FURTHER = 0, -1, -2, -1
local TAG, LEASE_MICROS, TICKETS_MAX = 1, 1000000, 1000
-- Above this many requests, only one in so many repairs its rate key's expiry.
local UNHURRIED = 32

local keys, now = KEYS, limit_now()
local node, number, item_count = unpack_struct('<ddd', ARGV[1])
-- MGET, unlike GET, takes a key of another type for a missing one.
local stored = call('MGET', unpack(keys, 1, 1 + item_count))
if stored[1] and #stored[1] >= 16 then
  local last_node, last = unpack_struct('<dd', stored[1])
  -- A call that runs twice gets its first reply. Nobody waits for one that was overtaken.
  if last_node == node and last >= number then return last == number and stored[1]:sub(17) or '' end
end

local lapse, items = now + LEASE_MICROS, {}
for i = 1, item_count do
  local version, available, ticket = unpack_struct('<ddd', ARGV[2], 24 * i - 23)
  local lapses_at, taken, others, text = lapse, ticket, '', stored[1 + i]
  if text and #text % 24 == 8 and #text >= 32 and #text <= 32 + 24 * TICKETS_MAX then
    local tag, old_version, old_available, old_lapse = unpack_struct('<dddd', text)
    if tag == TAG then
      -- A time beyond one lease was written before the clock stepped back, or not by us.
      if old_version > version and old_available >= 0 and old_lapse > now and old_lapse <= lapse then
        version, available, lapses_at = old_version, old_available, old_lapse
      end
      for at = 33, #text, 24 do
        local holder, units, ends = unpack_struct('<ddd', text, at)
        if holder ~= node and units > 0 and ends > now and ends <= lapse then
          others, taken = others .. text:sub(at, at + 23), taken + units
        end
      end
    end
  end
  items[i] = { version, available, lapses_at, others, available - taken, ticket }
end
local AVAILABLE, FREE, OWN = 2, 5, 6

local rule = ARGV[4] and limit_rule(ARGV, 4)
local count = #ARGV[3] / 24
local requests = { unpack_struct('<' .. string.rep('d', 3 * count), ARGV[3]) }
local reply, k = {}, 1 + item_count
local busy, unhurried = count > UNHURRIED, now % UNHURRIED
-- Every newcomer in a batch gets the same counter, so after the first one SET NX does it all.
local opening, opening_expiry
local first, admitted
for r = 1, count do
  local i, quantity, cost, answer = requests[3 * r - 2], requests[3 * r - 1], requests[3 * r], ADMIT
  if cost ~= FURTHER then first, admitted = r, true end
  if cost > 0 then
    k = k + 1
    local key = keys[k]
    if not (opening and cost == 1 and call('SET', key, opening, 'NX', 'PXAT', opening_expiry)) then
      local counter = rule.is_string and call('MGET', key)[1]
      local hurried = busy and r % UNHURRIED ~= unhurried
      local allowed, _, _, wait, state, state_expiry = rule.take(key, counter, rule, now, cost, 1, hurried)
      if not counter and cost == 1 then opening, opening_expiry = state, state_expiry end
      if allowed == 0 then answer = math.max(1, math.ceil(wait / 1000)) end
    end
  end
  if answer == ADMIT and i > 0 and quantity > items[i][FREE] then
    answer = quantity <= items[i][AVAILABLE] and WAIT or GONE
  end
  reply[r], admitted = answer, admitted and answer == ADMIT
  if admitted and i > 0 and requests[3 * r + 3] ~= FURTHER then
    for line = first, r do
      local item, units = items[requests[3 * line - 2]], requests[3 * line - 1]
      item[FREE], item[OWN] = item[FREE] - units, item[OWN] + units
    end
  end
end

for i = 1, item_count do
  local version, available, lapses_at, others, _, own = unpack(items[i])
  local layout = own > 0 and #others < 24 * TICKETS_MAX and '<ddddc0ddd' or '<ddddc0'
  call('SET', keys[1 + i], pack(layout, TAG, version, available, lapses_at, others, node, own, lapse), 'PX', '2000')
end
reply = pack('<' .. string.rep('d', count), unpack(reply))
if count > 0 then call('SET', keys[1], pack('<dd', node, number) .. reply, 'PX', '5000') end
return reply
