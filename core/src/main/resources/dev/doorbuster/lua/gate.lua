-- Admits a batch of one node's requests for one campaign. It holds no truth: any key may vanish.
-- KEYS  the node's last reply, then the items, then the rate keys of those who pay; one hash tag
-- ARGV  1  node id, call number, number of items
--       2  for each item: the campaign's version and the units available as the node knows them,
--          and the node's ticket: the units that it was admitted and has not yet had decided
--       3  for each request: its item's place in ARGV[2] or 0, its quantity, and 1 if it pays
--       then the rate limit's rule, if anyone pays
-- Reply for each request: ADMIT, WAIT, GONE, or how many milliseconds the rate limit asks it to wait
-- Item  TAG, then the mirror (version, available, lapses at), then tickets (node, units, lapses at)
-- All numbers are little-endian doubles.

--@include limit-rule.lua

local ADMIT, WAIT, GONE = 0, -1, -2
local TAG, LEASE_MICROS, TICKETS_MAX = 1, 1000000, 1000
-- Above this many requests, only one in so many repairs its rate key's expiry.
local UNHURRIED = 32

local function numbers(text)
  return { unpack_struct('<' .. string.rep('d', #text / 8), text) }
end

local function packed(values, count)
  return pack('<' .. string.rep('d', count), unpack(values, 1, count))
end

local keys, now = KEYS, limit_now()
local node, number, item_count = unpack_struct('<ddd', ARGV[1])
-- MGET, unlike GET, takes a key of another type for a missing one.
local stored = call('MGET', unpack(keys))
if stored[1] and #stored[1] >= 16 then
  local last_node, last = unpack_struct('<dd', stored[1])
  -- A call that runs twice gets its first reply. Nobody waits for one that was overtaken.
  if last_node == node and last >= number then return last == number and stored[1]:sub(17) or '' end
end

local lapse = now + LEASE_MICROS
local states, free, own = {}, {}, {}
for i = 1, item_count do
  local version, available, ticket = unpack_struct('<ddd', ARGV[2], 24 * i - 23)
  local state, taken, text = { TAG, version, available, lapse }, ticket, stored[1 + i]
  if text and #text % 24 == 8 and #text >= 32 and #text <= 32 + 24 * TICKETS_MAX then
    local old = numbers(text)
    if old[1] == TAG then
      -- A time beyond one lease was written before the clock stepped back, or not by us.
      if old[2] > version and old[3] >= 0 and old[4] > now and old[4] <= lapse then
        state[2], state[3], state[4] = old[2], old[3], old[4]
      end
      for t = 5, #text / 8, 3 do
        if old[t] ~= node and old[t + 1] > 0 and old[t + 2] > now and old[t + 2] <= lapse then
          local n = #state
          state[n + 1], state[n + 2], state[n + 3] = old[t], old[t + 1], old[t + 2]
          taken = taken + old[t + 1]
        end
      end
    end
  end
  states[i], free[i], own[i] = state, state[3] - taken, ticket
end

local rule = ARGV[4] and limit_rule(ARGV, 4)
local requests, count = numbers(ARGV[3]), #ARGV[3] / 24
local reply, k, seen = {}, 1 + item_count, {}
local busy, unhurried = count > UNHURRIED, now % UNHURRIED
for r = 1, count do
  local i, quantity, answer = requests[3 * r - 2], requests[3 * r - 1], ADMIT
  if requests[3 * r] == 1 then
    k = k + 1
    local key, counter = keys[k], stored[k]
    if seen[key] then counter = call('MGET', key)[1] end
    seen[key] = true
    local allowed, _, _, wait = rule.take(key, counter, rule, now, 1, 1, busy and r % UNHURRIED ~= unhurried)
    if allowed == 0 then answer = math.max(1, math.ceil(wait / 1000)) end
  end
  if answer == ADMIT and i > 0 then
    if quantity <= free[i] then
      free[i], own[i] = free[i] - quantity, own[i] + quantity
    else
      answer = quantity <= states[i][3] and WAIT or GONE
    end
  end
  reply[r] = answer
end

for i = 1, item_count do
  local state = states[i]
  local n = #state
  if own[i] > 0 and n < 4 + 3 * TICKETS_MAX then
    state[n + 1], state[n + 2], state[n + 3], n = node, own[i], lapse, n + 3
  end
  call('SET', keys[1 + i], packed(state, n), 'PX', '2000')
end
reply = packed(reply, count)
if count > 0 then call('SET', keys[1], pack('<dd', node, number) .. reply, 'PX', '5000') end
return reply
