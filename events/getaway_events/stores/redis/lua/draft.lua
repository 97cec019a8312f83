#!lua
-- Add a slice to a new log that nobody can see yet, and that expires if its writer dies.
-- KEYS: the draft's log, the draft's index
-- ARGV: seconds to keep it, the seq that the slice comes after, then each entry's key and payload
local log, index, seq = KEYS[1], KEYS[2], tonumber(ARGV[2])

if redis.call('XLEN', log) ~= seq or redis.call('HLEN', index) ~= seq then
  return redis.error_reply('ERR the new log was lost while it was being written')
end

for i = 3, #ARGV, 2 do
  seq = seq + 1
  redis.call('XADD', log, seq .. '-0', 'key', ARGV[i], 'commit', ARGV[i + 1])
  redis.call('HSET', index, ARGV[i], seq .. ' ' .. redis.sha1hex(ARGV[i + 1]))
end
redis.call('EXPIRE', log, ARGV[1])
redis.call('EXPIRE', index, ARGV[1])
