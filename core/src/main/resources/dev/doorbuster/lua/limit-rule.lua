-- The rate-limit algorithms, for scripts to include. Their twins in Java are the Counter classes.
--
-- Times are whole microseconds. Every number stays below 2^53, so all arithmetic is exact.
-- Each algorithm is one function:
--
--   take(key, stored, rule, now, cost, calls, hurried) -> allowed, remaining, reset, wait, state, expiry
--
--   stored     what GET says of the key, or false
--   calls      how many calls of this cost to try; 0 looks and writes nothing
--   hurried    whether an allowed call may trust that its key still has its expiry
--   allowed    how many of them were allowed, and spent
--   remaining  units left afterwards
--   reset      time until the whole limit is free again
--   wait       time until one more call of this cost would pass; 0 if it would now
--   state, expiry  the value and PXAT of a counter, if it was SET whole
--
-- A counter is a string that starts with its algorithm's tag and the millisecond that it is kept
-- until; a log is a list. Anything else under the key counts as nothing and is overwritten.
-- A take sets the key's expiry from its state, refused or not, which repairs a lost expiry and never
-- extends a window. That doubles the cost of a call, so a hurried take overwrites in place.

local call, pack, unpack_struct, format = redis.call, struct.pack, struct.unpack, string.format

local clock
local function limit_now()
  if not clock then
    local time = redis.call('TIME')
    clock = time[1] * 1000000 + time[2]
  end
  return clock
end

-- Quotient and remainder of a * b / c, also where a * b is too large for a double.
local function mul_div(a, b, c)
  local product = a * b
  if product < 2 ^ 53 then
    local rest = product % c
    return (product - rest) / c, rest
  end
  -- Long multiplication by the bits of b, with both sides kept as (quotient, remainder).
  if a < b then a, b = b, a end
  local quotient, rest = 0, 0
  local a_rest = a % c
  local a_quotient = (a - a_rest) / c
  while b > 0 do
    if b % 2 == 1 then
      quotient, rest, b = quotient + a_quotient, rest + a_rest, b - 1
      if rest >= c then quotient, rest = quotient + 1, rest - c end
    end
    a_quotient, a_rest, b = a_quotient * 2, a_rest * 2, b / 2
    if a_rest >= c then a_quotient, a_rest = a_quotient + 1, a_rest - c end
  end
  return quotient, rest
end

-- How many of the calls fit into the room.
local function fitting(calls, cost, room)
  if calls * cost <= room then return calls end
  return (room - room % cost) / cost
end

-- The last millisecond in which a key is needed, and its text. Formatting is slow and keys share it.
local expiry_texts = {}
local function expiry(now, reset)
  -- Redis deletes at once a key that is set to expire in the current millisecond.
  local at = now + (reset < 1000 and 1000 or reset)
  at = (at - at % 1000) / 1000
  local text = expiry_texts[at]
  if not text then
    text = format('%d', at)
    expiry_texts[at] = text
  end
  return at, text
end

--@include limit-fixed-window.lua
--@include limit-sliding-window.lua
--@include limit-sliding-log.lua
--@include limit-token-bucket.lua

local ALGORITHMS = {
  fixed_window = fixed_window,
  sliding_window = sliding_window,
  sliding_log = sliding_log,
  token_bucket = token_bucket,
}

-- Decodes the rule that starts at argv[i] (see RuleArgs). Returns it and the next index.
local function limit_rule(argv, i)
  local limit, window, burst = unpack_struct('>I8I8I8', argv[i + 1])
  local take = ALGORITHMS[argv[i]]
  return { take = take, is_string = take ~= sliding_log, limit = limit, window = window, burst = burst }, i + 2
end
