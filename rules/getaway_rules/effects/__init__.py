"""Effects as data, for every ruleset: what they apply to, what they add up to, and their ends."""
