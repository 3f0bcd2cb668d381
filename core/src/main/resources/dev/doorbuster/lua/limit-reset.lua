-- Forgets one subject.
-- KEYS  its key for each rule; one hash tag
-- Reply an empty string

redis.call('UNLINK', unpack(KEYS))
return ''
