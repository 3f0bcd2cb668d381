-- One counter, for a window that starts at the key's first call. See limit-rule.lua.
-- State  tag 1, kept until, the window's start, units used

local function fixed_window(key, stored, rule, now, cost, calls, hurried)
  local limit, window = rule.limit, rule.window
  local start, used, kept = now, 0, 0
  if stored and #stored == 19 then
    local tag, kept_until, since, count = unpack_struct('>BI6I7I5', stored)
    if tag == 1 and now - since < window then
      used = count
      if since <= now then start, kept = since, kept_until end
    end
  end

  local room = used < limit and limit - used or 0
  local allowed = calls * cost <= room and calls or fitting(calls, cost, room)
  used, room = used + allowed * cost, room - allowed * cost
  local reset = used > 0 and start + window - now or 0
  local state, at, text
  if hurried and allowed > 0 and now + reset < kept * 1000 + 1000 then
    call('SETRANGE', key, '14', pack('>I5', used))
  elseif calls > 0 then
    at, text = expiry(now, reset)
    state = pack('>BI6I7I5', 1, at, start, used)
    call('SET', key, state, 'PXAT', text)
  end
  return allowed, room, reset, room < cost and reset or 0, state, text
end
