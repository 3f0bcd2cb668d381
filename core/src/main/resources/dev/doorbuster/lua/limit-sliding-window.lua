-- Two counters, the older weighted by how much of it the window still covers. See limit-rule.lua.
-- State  tag 2, kept until, the current window's start, units used in it, units used in the one before

local function sliding_window(key, stored, rule, now, cost, calls, hurried)
  local limit, window = rule.limit, rule.window
  local start, current, previous, kept = now, 0, 0, 0
  if stored and #stored == 24 then
    local tag, kept_until, since, newer, older = unpack_struct('>BI6I7I5I5', stored)
    if tag == 2 and now - since < window then
      current, previous = newer, older
      if since <= now then start, kept = since, kept_until end
    elseif tag == 2 and now - since < 2 * window and newer > 0 then
      start, previous = since + window, newer
    end
  end

  local left = start + window - now
  local weighted, rest = mul_div(previous, left, window)
  local room = limit - current - weighted - (rest > 0 and 1 or 0)
  if room < 0 then room = 0 end
  local allowed = fitting(calls, cost, room)
  current, room = current + allowed * cost, room - allowed * cost

  local reset = current > 0 and left + window or previous > 0 and left or 0
  local wait = 0
  if current + cost > limit then
    wait = left + window - mul_div(limit - cost, window, current)
  elseif room < cost then
    wait = left - mul_div(limit - current - cost, window, previous)
  end
  local state, at, text
  if hurried and allowed > 0 and now + reset < kept * 1000 + 1000 then
    call('SETRANGE', key, '14', pack('>I5', current))
  elseif calls > 0 then
    at, text = expiry(now, reset)
    state = pack('>BI6I7I5I5', 2, at, start, current, previous)
    call('SET', key, state, 'PXAT', text)
  end
  return allowed, room, reset, wait, state, text
end
