-- The tutorials' script: decides in Redis, and queues what a worker is to store.
-- KEYS  the stock, the hash of buyers, the user's rate counter, the stream
-- ARGV  step (take, pay or cancel), user, idempotency key
-- Reply 0 done, 1 sold out, 2 already bought or no such order, 3 rate limited
local step, user = ARGV[1], ARGV[2]
if step == 'take' then
  if redis.call('HEXISTS', KEYS[2], user) == 1 then return 2 end
  if tonumber(redis.call('GET', KEYS[1])) < 1 then return 1 end
  local calls = redis.call('INCR', KEYS[3])
  if calls == 1 then redis.call('PEXPIRE', KEYS[3], 1000) end
  if calls > 5 then return 3 end
  redis.call('DECR', KEYS[1])
  redis.call('HSET', KEYS[2], user, 'held')
elseif redis.call('HGET', KEYS[2], user) ~= 'held' then
  return 2
elseif step == 'pay' then
  redis.call('HSET', KEYS[2], user, 'paid')
else
  redis.call('HDEL', KEYS[2], user)
  redis.call('INCR', KEYS[1])
end
redis.call('XADD', KEYS[4], '*', step, user .. ARGV[3])
return 0
