"""Lets the GM's tools work on a whole group, and keeps a group's members on one sheet."""

from collections.abc import Callable
from functools import partial
from itertools import count, islice
from typing import Final

from msgspec.structs import replace

from getaway_events.action import Values
from getaway_events.cast import Character, CharacterAdded
from getaway_events.event import EVERYONE, GM_ONLY
from getaway_events.wire.offers import Choice
from getaway_projections.game import Game
from getaway_projections.journal.telling import RULING
from getaway_projections.panels import sheets_panel
from getaway_projections.viewer import GM
from getaway_rules import happen
from getaway_rules.ruleset import Ruleset
from getaway_rules.scenario import spelling
from getaway_rules.scenario.groups import as_member, count_of
from getaway_rules.scenario.sections import MAX_ACTORS
from getaway_rules.scenario.spelling import FaultError
from getaway_rules.steps import Context, Offer, Rule
from getaway_rules.tools.sheet_edits import edit_character
from getaway_rules.tools.staging import remove

Groups = tuple[tuple[str, tuple[str, ...]], ...]  # each one's name and members

_FOR_EACH_MEMBER: Final = (
    "set-wounds", "set-condition", "add-modifier", "set-crew", "set-secrecy", "remove"
)  # fmt: skip


def with_groups(tool: Offer, groups: Groups) -> Offer:
    """Return a tool that also takes a group as its target, if it is one that suits a group."""
    if not groups or tool.action not in _FOR_EACH_MEMBER:
        return tool
    target, *others = tool.fields
    named = tuple(Choice(group, f"{group}: all {len(members)}") for group, members in groups)
    if tool.action == "set-secrecy":  # a hidden group is usually revealed as one
        whole = (group for group, members in groups if target.default in members)
        target = replace(target, default=next(whole, target.default))
    fields = (replace(target, choices=target.choices + named), *others)
    return replace(tool, fields=fields, rule=partial(_for_each, tool.rule))


def _for_each(
    rule: Callable[[Context, Values], Rule[None]], context: Context, values: Values
) -> Rule[None]:
    first, *others = context.game.groups().get(values["target"], [values["target"]])
    yield from rule(context, values | {"target": first})
    behind = {"seat": "passenger"} if "seat" in values else {}
    for name in others:
        yield from rule(context, values | {"target": name} | behind)


def edit_with_group(ruleset: Ruleset, context: Context, values: Values) -> Rule[None]:
    """Edit a character, and make the same changes to the rest of its group, or make it one."""
    before, name = context.game, values["target"]
    yield from edit_character(ruleset, context, values)
    was, now = before.character(name), context.game.character(name)
    if members := before.groups().get(was.group, []):
        old, new = (sheets_panel(game, GM)[name] for game in (before, context.game))
        changes = {key: new.get(key) for key in old | new if old.get(key) != new.get(key)}
        for other in (other for other in members if other != name):
            yield from edit_character(ruleset, context, {"target": other, "character": changes})
    if (wanted := count_of(now.sheet)) != count_of(was.sheet):
        yield from _add_members(ruleset, context, now, wanted - len(members))
        for surplus in members[wanted:] if members else [name]:
            yield from remove(ruleset, context, {"target": surplus})


def _add_members(ruleset: Ruleset, context: Context, model: Character, more: int) -> Rule[None]:
    """Add unharmed members where `model` is. If it is in no group yet, the first takes its seat."""
    game, group = context.game, model.group or model.name
    if len(game.characters) + len(game.vehicles) + more > MAX_ACTORS:
        cause = f"an encounter holds at most {MAX_ACTORS} characters and vehicles"
        raise FaultError("character.count", cause)
    unharmed = replace(model, name=group, wounds=0, boxes="", effects=(), conditions=())
    ride, place = game.ride(model.name), game.scene.places.get(model.name)
    for nth, name in enumerate(_free_names(game, group, more)):
        who = ruleset.fresh(game, as_member(unharmed, name))
        seen = GM_ONLY if game.hidden(model.name) else EVERYONE
        yield CharacterAdded(who, audience=seen, why=RULING)
        if ride:
            drives = not (nth or model.group) and ride.driver == model.name
            yield from happen.seat(context.game, name, ride.name, drives=drives)
        elif place is not None:
            yield from happen.move(context.game, name, place)


def _free_names(game: Game, group: str, more: int) -> list[str]:
    taken = set(map(spelling.plain, (*game.characters, *game.vehicles, *game.groups())))
    names = (f"{group} {number}" for number in count(1))
    return list(islice((name for name in names if spelling.plain(name) not in taken), max(more, 0)))
