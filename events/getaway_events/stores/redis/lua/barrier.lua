#!lua flags=allow-oom
-- WAIT covers only what this connection wrote. After this write it covers everything that the
-- connection has read, too.
-- KEYS: a key of no meaning
redis.call('SET', KEYS[1], '', 'EX', 60)
