"""Writes and reads a whole log as JSON Lines: a header, a line for each commit, and a trailer.

Each line's `sum` covers its value and the sum before it, so damage shows at the line that has it.
The sums catch accidents and are no signature: whatever is read is also folded and checked.
"""

from codecs import BOM_UTF8
from collections.abc import AsyncIterable, AsyncIterator, Iterator, Sized
from hashlib import sha256
from io import IncrementalNewlineDecoder
from typing import Any, Final

import msgspec
from msgspec.structs import replace

from getaway_events.commit import FORMAT, Commit, decode_commit, encode_commit
from getaway_events.table import SeatTaken
from getaway_projections.timeline import Moment, Timeline
from getaway_rules.scenario import spelling
from getaway_rules.steps import RefusedError
from getaway_server.history.validation import validate_and_append, validate_head
from getaway_server.scheduling import free_in_slices_when_unused, paced

MAX_IMPORT: Final = 256 * 1024**2  # bytes
MAX_LINE: Final = 16 * 1024**2
MAX_NESTING: Final = 100  # well below the recursion limit, so that any caller can load it

_CUT_OFF: Final = "the file is cut off here. Export it again"
_NOT_UTF_8: Final = "it is not UTF-8 text. Save the file as UTF-8"
_NOT_AN_EXPORT: Final = "this is not how an export from Getaway begins"


class BadLineError(RefusedError):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"Line {line}: {cause}. Nothing was imported.")


def _whole_if_it_is(number: str) -> float:
    value = float(number)
    return int(value) if value.is_integer() else value


_decode_plainly = msgspec.json.Decoder(dict[str, Any], float_hook=_whole_if_it_is).decode
_encode_sorted = msgspec.json.Encoder(order="sorted").encode
_split_keys = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode


def checksum(before: str, payload: bytes) -> str:
    """Return a line's checksum, which ignores how JSON is spaced, escaped or ordered."""
    return _checksum_of(before, _decode_plainly(payload))


def _checksum_of(before: str, plain: object) -> str:
    return sha256(before.encode() + _encode_sorted(plain)).hexdigest()[:16]


def write_log(timeline: Timeline, head: Moment) -> Iterator[bytes]:
    total = ""
    for payload in _payloads(timeline, head):
        total = checksum(total, payload)
        yield b'%s,"sum":"%s"}\n' % (payload[:-1], total.encode())


def _payloads(timeline: Timeline, head: Moment) -> Iterator[bytes]:
    yield msgspec.json.encode({"getaway": "log", "format": FORMAT})
    for seq in range(1, head.seq + 1):
        commit = timeline[seq].commit
        # Leave out a hello's id: together with the players' link, it would open that seat.
        hello = isinstance(commit.events[0], SeatTaken)
        yield encode_commit(replace(commit, id="") if hello else commit)
    yield msgspec.json.encode({"end": head.seq})


async def read_log(chunks: AsyncIterable[bytes]) -> Timeline:
    """Read and validate an export. Raises `BadLineError` at the first fault."""
    reader, number = _Reader(), 0
    async for number, line in _lines(chunks):
        try:
            reader.read(line)
        except RefusedError as fault:
            raise BadLineError(number, str(fault)) from None
        except RecursionError:
            raise BadLineError(number, "it is nested too deeply") from None
    if not reader.ended:
        raise BadLineError(number + 1, _CUT_OFF if number else "the file is empty")
    return reader.timeline


async def _lines(chunks: AsyncIterable[bytes]) -> AsyncIterator[tuple[int, bytes]]:
    """Yield each line that is not blank, with its number, and with its line end if it has one."""
    number, size, rest = 0, 0, bytearray()
    newlines = IncrementalNewlineDecoder(None, translate=True)
    async for chunk in chunks:
        # Latin-1 leaves every byte as it is. Each line is read as UTF-8 once it is whole.
        *ends, beginning = newlines.decode(chunk.decode("latin-1")).encode("latin-1").split(b"\n")
        async for end in paced(ends):
            number, line = number + 1, bytes(rest + end)
            rest.clear()
            _check_length(number, line)
            if line.strip():
                yield number, line + b"\n"
        rest += beginning
        _check_length(number + 1, rest)
        if (size := size + len(chunk)) > MAX_IMPORT:
            raise BadLineError(number + 1, f"the file is larger than {MAX_IMPORT // 1024**2} MiB")
    if rest.strip():
        yield number + 1, bytes(rest)


def _check_length(number: int, line: Sized) -> None:
    if len(line) > MAX_LINE:
        raise BadLineError(number, f"it is longer than {MAX_LINE // 1024**2} MiB")


class _Reader:
    def __init__(self) -> None:
        self.timeline = Timeline()
        free_in_slices_when_unused(self.timeline)
        self.ended = False
        self._sum = ""

    def read(self, line: bytes) -> None:
        if self.ended:
            raise RefusedError("there is more after the end of the export")
        first, due = not self._sum, self.timeline.head.seq + 1
        value = _parse(line := line.removeprefix(BOM_UTF8), first=first)
        _check_kind(value, first=first)
        if isinstance(seq := value.get("seq"), int) and seq != due:
            found = f"this is commit {spelling.quote(seq)} where {due} should be"
            raise RefusedError(f"{found}, so lines are missing, repeated or out of order")
        if value.get("end", due - 1) != due - 1:
            raise RefusedError(f"the export ends after {due - 1} commits, so lines are missing")
        given = value.pop("sum", None)
        self._sum = _checksum_of(self._sum, value)
        if given != self._sum:
            raise RefusedError("its checksum is wrong, so it was altered after the export")
        if "end" in value:
            validate_head(self.timeline)
            self.ended = True
        elif not first:
            validate_and_append(self.timeline, _commit(line))


def _parse(line: bytes, *, first: bool) -> dict[str, Any]:
    try:
        value = _decode_plainly(line.decode())
        if line.count(b"[") + line.count(b"{") > MAX_NESTING:
            _check_nesting(value)
        return value
    except UnicodeDecodeError:
        cause = _NOT_UTF_8
    except msgspec.DecodeError as error:
        cause = _NOT_UTF_8 if b"\0" in line else f"it is not a JSON object ({error})"
    if first:
        raise RefusedError(cause if cause == _NOT_UTF_8 else _NOT_AN_EXPORT)
    raise RefusedError(cause if line.endswith(b"\n") else _CUT_OFF)


def _check_nesting(value: object) -> None:
    level = [value]
    for _ in range(MAX_NESTING):
        level = [
            inner
            for outer in level
            if isinstance(outer, dict | list)
            for inner in (outer.values() if isinstance(outer, dict) else outer)
        ]
    if any(isinstance(inner, dict | list) for inner in level):
        raise RecursionError


def _check_kind(value: dict[str, Any], *, first: bool) -> None:
    if first and value.get("getaway") == "view":
        raise RefusedError(
            "this is a player's or spectator's export, which holds only what their screen "
            "showed. Ask for the GM's"
        )
    if isinstance(version := value.get("format"), int) and version > FORMAT:
        raise RefusedError(
            f"a newer Getaway wrote it, in format {spelling.quote(version)}, and this one reads up "
            f"to {FORMAT}. Upgrade Getaway"
        )
    if first and value.get("getaway") != "log":
        raise RefusedError(_NOT_AN_EXPORT)


def _commit(line: bytes) -> Commit:
    """Return a line's commit, with its numbers as they are written and not as they are summed."""
    keys = _split_keys(line)
    del keys["sum"]
    try:
        return decode_commit(msgspec.json.encode(keys))
    except msgspec.ValidationError as error:
        raise RefusedError(f"it is not a commit ({spelling.excerpt(error)})") from None
