#!lua
-- Makes all of the changes and returns 1, or returns 0 if any item is not as expected.
-- KEYS: the library
-- ARGV: for each item its id, and its old and new value, each either '' for none or '=' and the value
for i = 1, #ARGV, 3 do
  local current = redis.call('HGET', KEYS[1], ARGV[i])
  if (current and '=' .. current or '') ~= ARGV[i + 1] then
    return 0
  end
end

for i = 1, #ARGV, 3 do
  if ARGV[i + 2] == '' then
    redis.call('HDEL', KEYS[1], ARGV[i])
  else
    redis.call('HSET', KEYS[1], ARGV[i], ARGV[i + 2]:sub(2))
  end
end
return 1
