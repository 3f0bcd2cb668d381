-- GCRA in its leaky-bucket form. It keeps tokens rather than a time of arrival, so that an edited
-- rate applies to what is owed, and no interval between tokens is ever rounded. See limit-rule.lua.
-- State  tag 3, kept until, when it was written, whole tokens owed, the part of one already paid
--        (in 1/window)

-- Time until so many more tokens are paid off.
local function refill_time(tokens, part, limit, window)
  local time, rest = mul_div(tokens, window, limit)
  local short = part - rest
  return time - (short - short % limit) / limit
end

local function token_bucket(key, stored, rule, now, cost, calls, hurried)
  local limit, window, burst = rule.limit, rule.window, rule.burst
  local owed, part, kept = 0, 0, 0
  if stored and #stored == 25 then
    local tag, kept_until, at, was_owed, was_part = unpack_struct('>BI6I7I5I6', stored)
    if tag == 3 then
      kept = kept_until
      if was_owed > burst then was_owed, was_part = burst, 0 end
      local paid, rest = mul_div(now > at and now - at or 0, limit, window)
      if was_part < window then rest = rest + was_part end
      if rest >= window then paid, rest = paid + 1, rest - window end
      if paid < was_owed then owed, part = was_owed - paid, rest end
    end
  end

  local allowed = calls * cost <= burst - owed and calls or fitting(calls, cost, burst - owed)
  owed = owed + allowed * cost
  local room = burst - owed
  local reset = refill_time(owed, part, limit, window)
  local state, at, text
  if hurried and allowed > 0 and now + reset < kept * 1000 + 1000 then
    call('SETRANGE', key, '7', pack('>I7I5I6', now, owed, part))
  elseif calls > 0 then
    -- Each call moves a bucket's end, so a busy one is kept for longer than it needs so far.
    local spare = hurried and (reset < window and reset or window) + 1000000 or 0
    at, text = expiry(now, reset + spare)
    state = pack('>BI6I7I5I6', 3, at, now, owed, part)
    call('SET', key, state, 'PXAT', text)
  end
  return allowed, room, reset, room < cost and refill_time(cost - room, part, limit, window) or 0, state, text
end
