#!lua flags=allow-oom
-- Returns a setting, first storing its default if it has none. It is allowed when Redis is out of
-- memory, so that a node can still start and the host can delete something.
-- KEYS: the settings
-- ARGV: the name, the default
redis.call('HSETNX', KEYS[1], ARGV[1], ARGV[2])
return redis.call('HGET', KEYS[1], ARGV[1])
