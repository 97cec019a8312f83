"""The core rules of Savage Worlds. A ruleset adds its own chase to them through a `Setting`."""
