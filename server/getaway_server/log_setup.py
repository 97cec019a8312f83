"""What the server logs. Nothing that a client sent goes in, since any of it could be a token."""

import asyncio
import logging
from typing import Final

from getaway_events.log import StoreAwayError
from getaway_server import metrics

REPEAT_SECONDS: Final = 60

# uvicorn's words for what a client did wrong. The client is told, and the host can do nothing.
_CLIENTS_FAULTS: Final = ("Invalid HTTP request", "Invalid UTF-8", "Unsupported upgrade")
_CUT_SHORT: Final = "timeout graceful shutdown exceeded"


class LogFilter(logging.Filter):
    """Two hundred tables that lose their store, or meet one fault, make one entry a minute."""

    def __init__(self) -> None:
        super().__init__()
        self._logged: set[str] = set()
        self._since = 0.0

    def filter(self, record: logging.LogRecord) -> bool:
        message, error = record.getMessage(), record.exc_info and record.exc_info[1]
        shutting_down = isinstance(error, asyncio.CancelledError) or message.endswith(_CUT_SHORT)
        if shutting_down or message.startswith(_CLIENTS_FAULTS):
            return False
        if record.levelno >= logging.ERROR:
            metrics.FAULTS.inc()
        if record.created > self._since + REPEAT_SECONDS:
            self._logged, self._since = set(), record.created
        if (entry := f"{message} {type(error)}") in self._logged:
            return False
        self._logged.add(entry)
        return True


def log_store_failure(failure: StoreAwayError) -> None:
    """Clients are not told the cause, which names the store's address."""
    metrics.STORE_FAILURES.inc()
    logging.getLogger(__name__).warning("Play waits for the store. %s", failure)


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.addFilter(LogFilter())
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", handlers=[handler])
