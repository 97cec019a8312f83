#!lua flags=no-writes
-- KEYS: the log, the values
-- Returns names and values in turn, or nil where there is no such encounter.
return redis.call('EXISTS', KEYS[1]) == 1 and redis.call('HGETALL', KEYS[2])
