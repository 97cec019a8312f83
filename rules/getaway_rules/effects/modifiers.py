"""Adds up the modifiers of a roll: those of its circumstances, and those that effects give."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from getaway_events.dice import Modifier

from .matching import Source


class Term(Struct, frozen=True, gc=False):
    """A modifier, with what effects and secrecy need to know about it."""

    name: str
    value: int
    sort: str = ""  # by which an effect can ignore it: "wounds", "range"
    owners: tuple[str, ...] = ()  # whose secret it is, if they are masked
    caveat: str = ""  # is shown in its place to those who may not know it


@dataclass(frozen=True, eq=False)
class Stacking:
    """A ruleset's limits on modifiers that would otherwise add up."""

    only_worst: tuple[frozenset[str], ...] = ()  # of each group of sorts, one penalty counts
    most: tuple[tuple[str, int], ...] = ()  # sorts that are shown as one sum, with its limit
    fixed: frozenset[str] = frozenset()  # sorts that no effect can ignore


class Tally(Struct, frozen=True, gc=False):
    modifiers: tuple[Modifier, ...]
    total: int
    idle: tuple[Source, ...]  # the effects that found no penalty to ignore


def tally(terms: Sequence[Term], sources: Sequence[Source], stacking: Stacking) -> Tally:
    """Apply the effects of the kinds "add", "ignore" and "halve" to the terms."""
    return _tally(tuple(terms), tuple(sources), stacking)


@lru_cache(maxsize=4096)  # one roll is added up many times: for its odds, its dice and its viewers
def _tally(given: tuple[Term, ...], sources: tuple[Source, ...], stacking: Stacking) -> Tally:
    terms = [term for term in given if term.value]
    terms += [
        Term(effect.name, effect.amount, effect.of[0] if effect.of else "")
        for effect, _ in sources
        if effect.kind == "add" and effect.amount
    ]
    # Of penalties that do not add up, the one counts that is worst once effects have ignored some.
    choices = _with_one_of_each(terms, stacking.only_worst)
    return min((_sum(each, sources, stacking) for each in choices), key=lambda found: found.total)


def _sum(terms: list[Term], sources: tuple[Source, ...], stacking: Stacking) -> Tally:
    terms = _capped(terms, stacking)
    modifiers, idle = [Modifier(term.name, term.value) for term in terms], []
    ignoring = [source for source in sources if source.effect.kind in ("ignore", "halve")]
    penalties = [term for term in terms if term.value < 0 and term.sort not in stacking.fixed]
    left = [-term.value for term in penalties]
    # Those for named sorts go first, which leaves the most for those that ignore any penalty.
    for source in sorted(ignoring, key=lambda source: not source.effect.of):
        if gain := _ignore(source, penalties, left):
            modifiers.append(Modifier(source.effect.name, gain))
        else:
            idle.append(source)
    return Tally(tuple(modifiers), sum(modifier.value for modifier in modifiers), tuple(idle))


def _with_one_of_each(
    terms: list[Term], groups: tuple[frozenset[str], ...]
) -> Iterator[list[Term]]:
    """Yield the terms with each way of keeping one from every group of sorts, the worst first."""
    rivals = [[at for at, term in enumerate(terms) if term.sort in sorts] for sorts in groups]
    for kept in product(*(_worst_of_each_sort(terms, group) for group in rivals if group)):
        dropped = {at for group in rivals for at in group if at not in kept}
        yield [term for at, term in enumerate(terms) if at not in dropped]


def _worst_of_each_sort(terms: list[Term], group: list[int]) -> Iterable[int]:
    worst: dict[str, int] = {}
    for at in sorted(group, key=lambda at: terms[at].value):
        worst.setdefault(terms[at].sort, at)
    return worst.values()


def _capped(terms: list[Term], stacking: Stacking) -> list[Term]:
    for sort, most in stacking.most:
        if alike := [term for term in terms if term.sort == sort]:
            value = min(most, sum(term.value for term in alike))
            terms = [term for term in terms if term.sort != sort]
            terms += [replace(alike[0], value=value)] if value else []
    return terms


def _ignore(source: Source, penalties: list[Term], left: list[int]) -> int:
    """Cancel points that are `left` of the penalties, and return what the roll gains by it."""
    effect = source.effect
    covered = [n for n, term in enumerate(penalties) if not effect.of or term.sort in effect.of]
    points = sum(left[n] for n in covered)
    gain = points // 2 if effect.kind == "halve" else min(points, max(effect.amount, 0))
    if effect.otherwise >= gain:
        return effect.otherwise
    owed = gain
    for n in covered:
        cancelled = min(left[n], owed)
        left[n], owed = left[n] - cancelled, owed - cancelled
    return gain
