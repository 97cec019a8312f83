"""Logs in Redis Streams: the store that many nodes can share."""

from getaway_events.stores.redis.store import RedisStore

__all__ = ["RedisStore"]
