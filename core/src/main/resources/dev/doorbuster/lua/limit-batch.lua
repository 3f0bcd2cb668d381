-- Decides a batch of calls under one policy. Its rules are all or nothing.
-- KEYS  for each subject, one key per rule; one hash tag
-- ARGV  the runs, packed: (index of the subject's first key, cost, calls) as 32-bit numbers, where
--       a run is a subject's calls of one cost, and 0 calls is a look; or nothing, for one call of
--       cost 1 by each subject. Then the rules.
-- Reply little-endian doubles, for each run and each rule: (remaining, reset) if all the calls were
--       allowed and one more would be, else (-1 - allowed, remaining, reset, wait)

--@include limit-rule.lua

-- Above this many keys, a batch repairs the expiry of only one allowed run in so many.
local UNHURRIED = 32

local keys, now = KEYS, limit_now()
local rules, any_string, next_arg = {}, false, 2
while ARGV[next_arg] do
  local rule
  rule, next_arg = limit_rule(ARGV, next_arg)
  rules[#rules + 1], any_string = rule, any_string or rule.is_string
end
local rule_count = #rules
local runs = ARGV[1] ~= '' and { unpack_struct('>' .. string.rep('I', #ARGV[1] / 4), ARGV[1]) }
local run_count = runs and #ARGV[1] / 12 or #keys / rule_count
local stored = any_string and call('MGET', unpack(keys)) or {}
local busy, unhurried_run = #keys > UNHURRIED, now % UNHURRIED

local reply, n, next_unseen = {}, 0, 1
for i = 1, run_count do
  local first, cost, calls = next_unseen, 1, 1
  if runs then first, cost, calls = runs[3 * i - 2], runs[3 * i - 1], runs[3 * i] end
  if first == next_unseen then
    next_unseen = first + rule_count
  else
    -- An earlier run of this batch may have changed the subject's counters.
    for k = first, first + rule_count - 1 do stored[k] = call('MGET', keys[k])[1] end
  end

  local fit = calls
  if rule_count > 1 then
    for r = 1, rule_count do
      local k, rule = first + r - 1, rules[r]
      local _, room = rule.take(keys[k], stored[k], rule, now, cost, 0)
      fit = fitting(fit, cost, room)
    end
  end
  local hurried = busy and i % UNHURRIED ~= unhurried_run
  for r = 1, rule_count do
    local k, rule = first + r - 1, rules[r]
    local allowed, room, reset, wait = rule.take(keys[k], stored[k], rule, now, cost, fit, hurried)
    if fit == 0 and calls > 0 and room < cost then
      -- A rule that refuses is still tried: it spends nothing, and mends its key.
      rule.take(keys[k], stored[k], rule, now, cost, calls)
    end
    if allowed < calls or wait > 0 then
      reply[n + 1], reply[n + 2], reply[n + 3], reply[n + 4], n = -1 - allowed, room, reset, wait, n + 4
    else
      reply[n + 1] = room
      n = n + 2
      reply[n] = reset
    end
  end
end
return pack('<' .. string.rep('d', n), unpack(reply))
