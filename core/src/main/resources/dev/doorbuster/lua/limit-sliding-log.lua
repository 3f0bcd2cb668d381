-- The time of every allowed call, oldest first. See limit-rule.lua.
-- State  a list of (time, units spent before this entry, units spent up to and with it, the second
--        that the list is kept until). Running totals make any stretch's sum one subtraction, so no
--        call reads the whole list.

local TOTAL_WRAP, SPARE_MICROS = 2 ^ 40, 3000000

-- Nothing, for a missing entry or anything that is not one.
local function log_entry(key, index)
  local entry = redis.pcall('LINDEX', key, index)
  if type(entry) == 'string' and #entry == 21 then return unpack_struct('>I7I5I5I4', entry) end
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

local function sliding_log(key, _, rule, now, cost, calls, hurried)
  local limit, window = rule.limit, rule.window
  local cutoff = now - window
  local first, used = 0, 0
  local newest, other, total, kept = log_entry(key, '-1')
  -- An entry more than a window ahead was not written by this clock.
  if newest and newest > cutoff and newest <= now + window then
    local at, before = log_entry(key, '0')
    if at and at <= cutoff then first, at, before = log_search(key, 1, cutoff, total, TOTAL_WRAP) end
    used = at and (total - before) % TOTAL_WRAP or 0
  end
  if used == 0 then newest, total, first, kept = now, 0, 0, 0 end

  local stale = used == 0 and other
  local room = used < limit and limit - used or 0
  local allowed = fitting(calls, cost, room)
  if calls > 0 and stale then
    call('DEL', key)
  elseif calls > 0 and first > 0 then
    call('LTRIM', key, format('%d', first), '-1')
    first = 0
  end
  local before, spent = total, allowed * cost
  used, room, total = used + spent, room - spent, (total + spent) % TOTAL_WRAP
  if allowed > 0 and newest < now then newest = now end

  local reset = used > 0 and newest + window - now or 0
  if hurried and allowed > 0 and now + reset < kept * 1000000 then
    call('RPUSH', key, pack('>I7I5I5I4', newest, before, total, kept))
  elseif allowed > 0 then
    -- Each call moves a log's end, so a busy one is kept for longer than it needs so far.
    local at, text = expiry(now, hurried and reset + SPARE_MICROS or reset)
    call('RPUSH', key, pack('>I7I5I5I4', newest, before, total, (at - at % 1000) / 1000))
    call('PEXPIREAT', key, text)
  elseif calls > 0 then
    -- Never sooner than the newest entry says, since a hurried call relies on that.
    local _, text = expiry(now, math.max(reset, kept * 1000000 - now))
    call('PEXPIREAT', key, text)
  end
  local wait = 0
  if room < cost then
    local _, at = log_search(key, first, cutoff, total, limit - cost)
    wait = at and at < newest and at + window - now or reset
  end
  return allowed, room, reset, wait
end
