#!lua flags=allow-oom
-- A node must be able to start on a full Redis, so that the host can delete something.
-- KEYS: the settings
-- ARGV: the name, the default
redis.call('HSETNX', KEYS[1], ARGV[1], ARGV[2])
return redis.call('HGET', KEYS[1], ARGV[1])
