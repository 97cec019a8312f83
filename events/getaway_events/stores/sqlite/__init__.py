"""Logs in one SQLite file: the store that needs nothing installed."""

from getaway_events.stores.sqlite.store import SqliteStore

__all__ = ["SqliteStore"]
