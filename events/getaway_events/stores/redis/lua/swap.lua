#!lua
-- KEYS: the log, the values
-- ARGV: this node's name, the value's name, and the old and the new value, each either '' for
--       none or '=' and the value
-- Returns 1 or 0, or nil where there is no such encounter.
local log, values, name, old, new = KEYS[1], KEYS[2], ARGV[2], ARGV[3], ARGV[4]

if redis.call('EXISTS', log) == 0 then
  return false
end
local current = redis.call('HGET', values, name)
if (current and '=' .. current or '') ~= old then
  return 0
end

if new == '' then
  redis.call('HDEL', values, name)
else
  redis.call('HSET', values, name, new:sub(2))
end
redis.pcall('SPUBLISH', log, ARGV[1])
return 1
