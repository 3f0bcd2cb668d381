-- Shows that Redis runs scripts, tells the time and takes writes: a full or read-only one answers PING.
-- KEYS  a key to write, which expires at once
-- Reply the time in seconds

local seconds = redis.call('TIME')[1]
redis.call('SET', KEYS[1], seconds, 'PX', '100')
return seconds
