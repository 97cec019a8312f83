"""A group roll: one trait die and a Wild Die, whose result stands for every member (SW-5)."""

from collections.abc import Iterable, Sequence
from typing import Final

from getaway_projections.game import Game
from getaway_rules.steps import Context, Rule

from ..checks import Check, Plan, as_group_roll
from ..rolls import Result, attempt
from .members import group_of

GROUP_TRAITS: Final = ("maneuvering", "notice")


def by_group(game: Game, names: Iterable[str]) -> list[list[str]]:
    """Return the members of each group together, and everybody else alone."""
    found: dict[str, list[str]] = {}
    for name in names:
        found.setdefault(group_of(game, name) or name, []).append(name)
    return list(found.values())


def for_all(game: Game, name: str, what: str) -> str:
    """Return the journal's name for a roll that somebody makes for their whole group."""
    return f"{what}, for all of {group_of(game, name)}"


def attempt_for_all(
    context: Context, check: Check, mates: Sequence[str], what: str
) -> Rule[Result]:
    """Roll a check, as a group roll if it also stands for `mates`."""
    if mates:
        check, what = as_group_roll(check), for_all(context.game, check.name, what)
    return attempt(context, Plan(check), what)
