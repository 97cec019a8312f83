"""Shows the GM what `load-scenario` would do, from the same work that the tool itself does."""

from collections.abc import Iterator

from msgspec.structs import replace

from getaway_events.action import Values
from getaway_events.cast import Character, Vehicle
from getaway_events.scene import OptionsChanged
from getaway_events.wire.campaign import CastChange, NextScene
from getaway_projections.game import Game
from getaway_projections.journal.highlights import spell_wounds
from getaway_projections.journal.sentences import sentence
from getaway_rules.campaign.next_scene import Outcome, missing_side, work_out
from getaway_rules.campaign.party import party_of, players_side
from getaway_rules.ruleset import Ruleset


def preview(ruleset: Ruleset, game: Game, values: Values) -> NextScene:
    """Return the preview for the tool's checked values, or raise `RefusedError` as it would."""
    outcome = work_out(ruleset, game, values)
    return NextScene(
        values=values,
        title=outcome.game.scene.title,
        kind=outcome.game.scene.kind,
        cast=_with_groups_joined(game, outcome),
        notices=tuple(_notices(ruleset, game, outcome)),
    )


def _changes(before: Game, outcome: Outcome) -> Iterator[tuple[Character | Vehicle, CastChange]]:
    casting, after = outcome.casting, outcome.game
    carried = casting.carried_over
    for name in (*before.vehicles, *before.characters):
        live, named = before.actor(name), name in casting.scenario.given
        if name not in carried:
            row = _row(before, name)
            yield live, replace(row, fate="replaced" if after.has(name) else "leaves")
        elif name in casting.unused_sheets:
            yield live, replace(_row(after, name), named=named, sheet="unused")
        else:
            sheet = "renewed" if after.actor(name).sheet != live.sheet else ""
            yield live, replace(_row(after, name), named=named, sheet=sheet)
    for name in (*after.vehicles, *after.characters):
        if name not in carried:
            yield after.actor(name), replace(_row(after, name), fate="joins")


def _row(game: Game, name: str) -> CastChange:
    actor, ride = game.actor(name), game.ride(name)
    return CastChange(
        name=name,
        fate="stays",
        side=actor.side,
        secrecy="hidden" if game.hidden(name) else actor.secrecy,
        player=isinstance(actor, Character) and actor.player,
        aboard=ride.name if ride else "",
        drives=ride is not None and ride.driver == name,
        on_foot=isinstance(actor, Character) and ride is None,
        harm=", ".join(_harm(actor)),
    )


def _harm(actor: Character | Vehicle) -> Iterator[str]:
    if actor.wounds:
        yield spell_wounds(actor)
    if isinstance(actor, Vehicle):
        yield from ["wrecked"] * actor.wrecked
        yield from [f"Handling {-actor.handling_lost}"] * (actor.handling_lost > 0)
        yield from [f"{actor.speed_percent}% of its top speed"] * (actor.speed_percent < 100)
        yield from (f"no {part}" for part in actor.lost)
    yield from (condition.replace("-", " ") for condition in actor.conditions)
    yield from dict.fromkeys(effect.name for effect in actor.effects if effect.ends == "never")


def _with_groups_joined(before: Game, outcome: Outcome) -> tuple[CastChange, ...]:
    """Return the rows, with one for each group whose members all share a fate."""
    alike: dict[tuple[str, bool], list[CastChange]] = {}
    party = party_of(before)
    for actor, row in _changes(before, outcome):
        group = actor.group if isinstance(actor, Character) else ""
        is_new = row.fate == "joins"
        placed = replace(row, party=not is_new and row.name in party)
        alike.setdefault((group or row.name, is_new), []).append(placed)
    joined: list[CastChange] = []
    for (label, _), rows in alike.items():
        is_one = len(rows) > 1 and len({replace(row, name="") for row in rows}) == 1
        joined += [replace(rows[0], name=label, count=len(rows))] if is_one else rows
    return tuple(joined)


def _notices(ruleset: Ruleset, before: Game, outcome: Outcome) -> Iterator[str]:
    after = outcome.game
    if before.scene.started and before.scene.outcome is None:
        yield "The present scene is not decided yet, and ends here."
    if (side := players_side(after)) and players_side(before) not in (None, side):
        yield f"The party changes sides, and is now on the {side} side."
    for event in outcome.events:
        if isinstance(event, OptionsChanged) and (said := sentence(event, before)):
            yield f"{said.text}."
    if fault := missing_side(ruleset, after):
        yield f"{fault[0].upper()}{fault[1:]} before you start it."
