"""Makes free rolls: those that somebody types in chat, outside any action."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from getaway_events.table import FreeResult
from getaway_rules.engine.randomness import Randomness
from getaway_rules.engine.roll_requests import Request, read_command
from getaway_rules.ruleset import Notation
from getaway_rules.steps import RefusedError, Throw


def read_request(typed: str) -> Request:
    """Return the only roll in the text, with its comment. Refuse none or several."""
    first, *others = read_command(typed)
    if others:
        raise RefusedError("That is several rolls. Give one, or add them up with +.")
    return first


def roll_freely(requests: Iterable[Request], randomness: Randomness) -> tuple[FreeResult, ...]:
    """Return every result of the rolls, in the order in which they were typed."""
    return tuple(result for request in requests for result in _labelled(request, randomness))


def _labelled(request: Request, randomness: Randomness) -> Iterator[FreeResult]:
    """Number the results of one roll if it has several, and put its comment on the first."""
    results = _throw(request.notation, randomness)
    for number, result in enumerate(results, 1):
        place = f" (result {number} of {len(results)})" if len(results) > 1 else ""
        roll = replace(result.roll, what=f"{result.roll.what}{place}".replace(") (", "; "))
        yield replace(result, roll=roll, comment=request.comment if number == 1 else "")


def _throw(notation: Notation, randomness: Randomness) -> list[FreeResult]:
    rule = notation.roll()
    try:
        step = next(rule)
        while isinstance(step, Throw):
            step = rule.send(randomness.throw(step))
    except StopIteration as end:
        results: list[FreeResult] = end.value
        return results
    raise TypeError("a free roll can only throw dice")
