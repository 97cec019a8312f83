"""Runs an encounter while it is in a node's memory: its log, its commands and its tasks."""
