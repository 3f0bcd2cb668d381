-- Puts a cancelled order's unit back, once.
-- KEYS  the stock, the hash of buyers
-- ARGV  user
-- Reply 1 if the unit came back, else 0
if redis.call('HDEL', KEYS[2], ARGV[1]) == 0 then return 0 end
redis.call('INCR', KEYS[1])
return 1
