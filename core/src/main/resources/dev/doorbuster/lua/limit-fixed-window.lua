-- One counter, for a window that starts at the key's first call. See limit-rule.lua.
-- State  tag 1, the window's start, units used

local function fixed_window(key, stored, rule, now, cost, calls)
  local limit, window = rule.limit, rule.window
  local start, used = now, 0
  if stored and #stored == 13 then
    local tag, since, count = unpack_struct('>BI7I5', stored)
    if tag == 1 and now - since < window then
      start, used = since < now and since or now, count
    end
  end

  local room = used < limit and limit - used or 0
  local allowed = fitting(calls, cost, room)
  used, room = used + allowed * cost, room - allowed * cost
  local reset = used > 0 and start + window - now or 0
  if calls > 0 then
    call('SET', key, pack('>BI7I5', 1, start, used), 'PXAT', expiry(now, reset))
  end
  return allowed, room, reset, room < cost and reset or 0
end
