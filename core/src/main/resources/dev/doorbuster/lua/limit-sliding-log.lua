-- The time of every allowed call, oldest first. See limit-rule.lua.
-- State  a list of (time, units spent before this entry, units spent up to and with it). Running
--        totals make any stretch's sum one subtraction, so no call reads the whole list.

local TOTAL_WRAP = 2 ^ 40
local try_call, type = redis.pcall, type

-- Nothing, for a missing entry or anything that is not one.
local function log_entry(key, index)
  local entry = try_call('LINDEX', key, index)
  if type(entry) == 'string' and #entry == 17 then return unpack_struct('>I7I5I5', entry) end
  -- Any other error, such as a barred command, must not pass for an empty log.
  if type(entry) == 'table' and not string.find(entry.err, 'WRONGTYPE') then error(entry) end
  return nil, entry
end

-- The first entry from index `low` on that is later than `after` and leaves at most `most` units
-- after itself. Gallops and then bisects, as it is nearly always close. The last one must qualify.
local function log_search(key, low, after, total, most)
  local high, step = nil, 1
  local found_at, found_before
  while low ~= high do
    local index = high and (low + high - (low + high) % 2) / 2 or low + step - 1
    local at, before, through = log_entry(key, format('%d', index))
    if at and (at <= after or (total - through) % TOTAL_WRAP > most) then
      low, step = index + 1, step * 2
    else
      high, found_at, found_before = index, at, before
    end
  end
  return low, found_at, found_before
end

local function sliding_log(key, _, rule, now, cost, calls)
  local limit, window = rule.limit, rule.window
  local cutoff = now - window
  local first, used = 0, 0
  local newest, other, total = log_entry(key, '-1')
  -- An entry more than a window ahead was not written by this clock.
  if newest and newest > cutoff and newest <= now + window then
    local at, before = log_entry(key, '0')
    if at and at <= cutoff then first, at, before = log_search(key, 1, cutoff, total, TOTAL_WRAP) end
    used = at and (total - before) % TOTAL_WRAP or 0
  end
  if used == 0 then newest, total, first = now, 0, 0 end

  local stale = used == 0 and other
  local room = used < limit and limit - used or 0
  local allowed = fitting(calls, cost, room)
  if calls > 0 and stale then
    call('DEL', key)
  elseif calls > 0 and first > 0 then
    call('LTRIM', key, format('%d', first), '-1')
    first = 0
  end
  if allowed > 0 then
    local before, spent = total, allowed * cost
    used, room, total = used + spent, room - spent, (total + spent) % TOTAL_WRAP
    if newest < now then newest = now end
    call('RPUSH', key, pack('>I7I5I5', newest, before, total))
  end

  local reset = used > 0 and newest + window - now or 0
  if calls > 0 then
    local _, text = expiry(now, reset)
    call('PEXPIREAT', key, text)
  end
  local wait = 0
  if room < cost then
    local _, at = log_search(key, first, cutoff, total, limit - cost)
    wait = at and at < newest and at + window - now or reset
  end
  return allowed, room, reset, wait
end
