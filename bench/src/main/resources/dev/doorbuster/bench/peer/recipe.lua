-- The usual flash-sale script: tests and takes one unit, atomically.
-- KEYS  the stock, the hash of buyers, the user's rate counter
-- ARGV  user, idempotency key
-- Reply 0 won, 1 sold out, 2 already bought, 3 rate limited
-- Sell-out is tested before the rate limit, so that refusing the crowd writes nothing.
if redis.call('HEXISTS', KEYS[2], ARGV[1]) == 1 then return 2 end
if tonumber(redis.call('GET', KEYS[1])) < 1 then return 1 end
local calls = redis.call('INCR', KEYS[3])
if calls == 1 then redis.call('PEXPIRE', KEYS[3], 1000) end
if calls > 5 then return 3 end
redis.call('DECR', KEYS[1])
redis.call('HSET', KEYS[2], ARGV[1], ARGV[2])
return 0
