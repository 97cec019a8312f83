"""Clients for a Getaway server. `Client` is the async Python one."""

from getaway_clients.client import Client
from getaway_clients.errors import ClosedError, GetawayError, RefusedError

__all__ = ["Client", "ClosedError", "GetawayError", "RefusedError"]
