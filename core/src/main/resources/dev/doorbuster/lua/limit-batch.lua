-- Decides a batch of calls under one policy. Its rules are all or nothing.
-- KEYS  for each subject, one key per rule; one hash tag
-- ARGV  the runs, packed: (index of the subject's first key, cost, calls) as 32-bit numbers, where
--       a run is a subject's calls of one cost, and 0 calls is a look; then the rules
-- Reply doubles: for each run and each rule (allowed, remaining, reset, wait)

--@include limit-rule.lua

local keys, now = KEYS, limit_now()
local rules, any_string, next_arg = {}, false, 2
while ARGV[next_arg] do
  local rule
  rule, next_arg = limit_rule(ARGV, next_arg)
  rules[#rules + 1], any_string = rule, any_string or rule.is_string
end
local rule_count, run_fields = #rules, #ARGV[1] / 4
local runs = { unpack_struct('>' .. string.rep('I', run_fields), ARGV[1]) }
local stored = any_string and call('MGET', unpack(keys)) or {}

local reply, n, next_unseen = {}, 0, 1
for i = 1, run_fields, 3 do
  local first, cost, calls = runs[i], runs[i + 1], runs[i + 2]
  if first == next_unseen then
    next_unseen = first + rule_count
  else
    -- An earlier run of this batch may have changed the subject's counters.
    for k = first, first + rule_count - 1 do stored[k] = call('MGET', keys[k])[1] end
  end

  local allowed = calls
  if rule_count > 1 then
    for r = 1, rule_count do
      local k, rule, at = first + r - 1, rules[r], n + 4 * r
      reply[at - 3], reply[at - 2], reply[at - 1], reply[at] = rule.take(keys[k], stored[k], rule, now, cost, 0)
      allowed = fitting(allowed, cost, reply[at - 2])
    end
  end
  for r = 1, rule_count do
    local k, rule = first + r - 1, rules[r]
    n = n + 4
    -- A rule that refuses is still tried: it spends nothing, and mends its key.
    if allowed > 0 or rule_count == 1 or reply[n - 2] < cost then
      reply[n - 3], reply[n - 2], reply[n - 1], reply[n] =
        rule.take(keys[k], stored[k], rule, now, cost, allowed > 0 and allowed or calls)
    end
  end
end
return pack('>' .. string.rep('d', n), unpack(reply))
