"""Sets up the server's logging. Nothing that a client sent is logged, since it could be a token."""

import asyncio
import logging
from typing import Final

from getaway_events.log import StoreAwayError
from getaway_server import metrics

REPEAT_SECONDS: Final = 60

# uvicorn's messages about a client's errors. The client gets an answer, and the host cannot help.
_CLIENTS_FAULTS: Final = ("Invalid HTTP request", "Invalid UTF-8", "Unsupported upgrade")
# On Windows, asyncio reports a broken connection from these, although it has been dealt with.
_WINDOWS_ECHOES: Final = ("accept_coro()", "._call_connection_lost(")
_CUT_SHORT: Final = "timeout graceful shutdown exceeded"


class LogFilter(logging.Filter):
    """Drops clients' errors and shutdown noise, and logs a repeated message once a minute."""

    def __init__(self) -> None:
        super().__init__()
        self._logged: set[str] = set()
        self._since = 0.0

    def filter(self, record: logging.LogRecord) -> bool:
        message, error = record.getMessage(), record.exc_info and record.exc_info[1]
        shutting_down = isinstance(error, asyncio.CancelledError) or message.endswith(_CUT_SHORT)
        echo = isinstance(error, OSError) and any(name in message for name in _WINDOWS_ECHOES)
        if shutting_down or echo or message.startswith(_CLIENTS_FAULTS):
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
    """Log and count a store's failure. Clients are not told the cause, which names its address."""
    metrics.STORE_FAILURES.inc()
    logging.getLogger(__name__).warning("Play waits for the store. %s", failure)


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.addFilter(LogFilter())
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", handlers=[handler])
