"""The exceptions that the client raises."""

from getaway_events.wire.faults import Fault


class GetawayError(Exception):
    """The base of the client's errors. `code` is for programs and `message` for people."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class RefusedError(GetawayError):
    """A command was rejected or a request was refused, and nothing changed."""

    def __init__(
        self,
        code: str,
        message: str,
        field: str | None = None,
        status: int | None = None,
        faults: tuple[Fault, ...] = (),
    ) -> None:
        super().__init__(code, message)
        self.field = field  # the place of the fault in the values or the scenario
        self.status = status  # for a request
        self.faults = faults  # all those of a scenario or a form


class ClosedError(GetawayError):
    """The connection is over and will not come back."""

    def __init__(self, code: str, message: str, close_code: int | None = None) -> None:
        super().__init__(code, message)
        self.close_code = close_code
