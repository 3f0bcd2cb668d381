-- GCRA in its leaky-bucket form. It keeps tokens rather than a time of arrival, so that an edited
-- rate applies to what is owed, and no interval between tokens is ever rounded. See limit-rule.lua.
-- State  tag 3, when it was written, whole tokens owed, the part of one already paid (in 1/window)

-- Time until so many more tokens are paid off.
local function refill_time(tokens, part, limit, window)
  local time, rest = mul_div(tokens, window, limit)
  local short = part - rest
  return time - (short - short % limit) / limit
end

local function token_bucket(key, stored, rule, now, cost, calls)
  local limit, window, burst = rule.limit, rule.window, rule.burst
  local owed, part = 0, 0
  if stored and #stored == 19 then
    local tag, at, was_owed, was_part = unpack_struct('>BI7I5I6', stored)
    if tag == 3 then
      if was_owed > burst then was_owed, was_part = burst, 0 end
      local paid, rest = mul_div(now > at and now - at or 0, limit, window)
      if was_part < window then rest = rest + was_part end
      if rest >= window then paid, rest = paid + 1, rest - window end
      if paid < was_owed then owed, part = was_owed - paid, rest end
    end
  end

  local allowed = fitting(calls, cost, burst - owed)
  owed = owed + allowed * cost
  local room = burst - owed
  local reset = refill_time(owed, part, limit, window)
  if calls > 0 then
    call('SET', key, pack('>BI7I5I6', 3, now, owed, part), 'PXAT', expiry(now, reset))
  end
  return allowed, room, reset, room < cost and refill_time(cost - room, part, limit, window) or 0
end
