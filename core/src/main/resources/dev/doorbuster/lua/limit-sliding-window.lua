-- Two counters, the older weighted by how much of it the window still covers. See limit-rule.lua.
-- State  tag 2, the current window's start, units used in it, units used in the one before

local function sliding_window(key, stored, rule, now, cost, calls)
  local limit, window = rule.limit, rule.window
  local start, current, previous = now, 0, 0
  if stored and #stored == 18 then
    local tag, since, newer, older = unpack_struct('>BI7I5I5', stored)
    if tag == 2 and now - since < window then
      start, current, previous = since < now and since or now, newer, older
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
  if calls > 0 then
    call('SET', key, pack('>BI7I5I5', 2, start, current, previous), 'PXAT', expiry(now, reset))
  end
  return allowed, room, reset, wait
end
