#!lua
-- Turn a whole draft into an encounter, in one step that takes no longer for a long log.
-- KEYS: the draft's log and index; the encounter's log, index and values
-- ARGV: the number of entries, then each value's name and value
-- Returns 0 where the encounter exists already.
local length = tonumber(ARGV[1])

if redis.call('EXISTS', KEYS[3]) == 1 then
  return 0
end
if redis.call('XLEN', KEYS[1]) ~= length or redis.call('HLEN', KEYS[2]) ~= length then
  return redis.error_reply('ERR the new log was lost while it was being written')
end

for k = 1, 2 do
  redis.call('PERSIST', KEYS[k])
  redis.call('RENAME', KEYS[k], KEYS[k + 2])
end
for i = 2, #ARGV, 2 do
  redis.call('HSET', KEYS[5], ARGV[i], ARGV[i + 1])
end
return 1
