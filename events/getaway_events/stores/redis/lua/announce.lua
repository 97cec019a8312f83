#!lua
-- Stores this node's presence note and drops the expired ones. Expiry uses Redis's clock, so the
-- nodes' clocks need not agree.
-- KEYS: the presence hash, of node to '<end in ms> <note>'
-- ARGV: the node, its note, how many ms the note holds
-- Returns the other nodes' notes.
local presence, node, lasts = KEYS[1], ARGV[1], tonumber(ARGV[3])
local clock = redis.call('TIME')
local now = clock[1] * 1000 + math.floor(clock[2] / 1000)

local others, fields = {}, redis.call('HGETALL', presence)
for i = 1, #fields, 2 do
  local ends, note = fields[i + 1]:match('^(%d+) (.*)$')
  if tonumber(ends) <= now then
    redis.call('HDEL', presence, fields[i])
  elseif fields[i] ~= node then
    others[#others + 1] = note
  end
end

redis.call('HSET', presence, node, string.format('%d ', now + lasts) .. ARGV[2])
redis.call('PEXPIRE', presence, math.max(lasts, redis.call('PTTL', presence)))
return others
