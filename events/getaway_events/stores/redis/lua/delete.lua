#!lua flags=allow-oom
-- KEYS: the log, then the encounter's other keys
-- ARGV: this node's name
redis.call('UNLINK', unpack(KEYS))
redis.pcall('SPUBLISH', KEYS[1], ARGV[1])
