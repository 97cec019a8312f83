#!lua
-- Makes conditional appends to any number of logs, so that they share one sync of the disk. A
-- script never rolls back, so each append checks everything before it writes. The shebang makes
-- Redis refuse the whole script up front when it is out of memory or read-only.
--
-- KEYS, for each append: its log, its index of command keys
-- ARGV: this node's name; then for each append: 1 if this node is itself subscribed to the log,
--       the expected head's seq, key and digest, the number of entries, and each one's key and
--       payload
-- Returns 1 or 0 for each append.
local node, at, results = ARGV[1], 2, {}

for k = 1, #KEYS, 2 do
  local log, index = KEYS[k], KEYS[k + 1]
  local own, seq, head = tonumber(ARGV[at]), tonumber(ARGV[at + 1]), ARGV[at + 2]
  local first, last = at + 5, at + 3 + 2 * ARGV[at + 4]

  local fits = redis.call('XLEN', log) == seq
    and redis.call('HGET', index, head) == ARGV[at + 1] .. ' ' .. ARGV[at + 3]
  for i = first, last, 2 do
    fits = fits and redis.call('HEXISTS', index, ARGV[i]) == 0
  end

  if fits then
    for i = first, last, 2 do
      seq = seq + 1
      redis.call('XADD', log, seq .. '-0', 'key', ARGV[i], 'commit', ARGV[i + 1])
      redis.call('HSET', index, ARGV[i], seq .. ' ' .. redis.sha1hex(ARGV[i + 1]))
    end
    -- Publish only if another node is subscribed, so that a lone node gets no echo of its writes.
    -- A service that will not count subscribers for a script must not fail the stored append.
    local subscribers = redis.pcall('PUBSUB', 'SHARDNUMSUB', log)[2]
    if not subscribers or subscribers > own then
      redis.pcall('SPUBLISH', log, node)
    end
  end

  results[#results + 1] = fits and 1 or 0
  at = last + 2
end

return results
