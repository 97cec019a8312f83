#!lua flags=allow-oom
-- Makes a dummy write before WAIT, which covers only what this connection wrote. After this write
-- it covers everything that the connection has read, too.
-- KEYS: a key of no meaning
redis.call('SET', KEYS[1], '', 'EX', 60)
