"""Defines the Prometheus metrics. Labels are fixed words, so none can name a table or a token."""

from typing import Final, get_args

from prometheus_client import Counter, Gauge, Histogram, disable_created_metrics

from getaway_events.wire.messages import Code

disable_created_metrics()  # type: ignore[no-untyped-call]

COMMAND_SECONDS: Final = Histogram(
    "getaway_command_seconds",
    "From reading a command until it is stored and shown.",
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5),
)
_refusals = Counter("getaway_refusals", "Frames that were rejected.", ["code"])
REFUSALS: Final = {code: _refusals.labels(code) for code in get_args(Code)}
CONFLICTS: Final = Counter("getaway_conflicts", "Appends that another node got ahead of.")
STORE_FAILURES: Final = Counter("getaway_store_failures", "Times that the store was away.")
LOST_TAILS: Final = Counter(
    "getaway_lost_tails", "Logs loaded anew because the store lost commits."
)
SLOW_READERS: Final = Counter("getaway_slow_readers", "Sockets dropped for falling behind.")
FAULTS: Final = Counter("getaway_faults", "Errors in the log: faults of Getaway's own.")

# The /metrics route sets these just before it reads them.
ENCOUNTERS: Final = Gauge("getaway_encounters", "Encounters in this node's memory.")
SOCKETS: Final = Gauge("getaway_sockets", "Websockets that have been let in.", ["role"])
