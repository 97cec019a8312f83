#!lua
-- Writes nothing, yet is refused whenever an append would be: out of memory, read-only, or with
-- its slot down.
-- KEYS: a key of no meaning
return 1
