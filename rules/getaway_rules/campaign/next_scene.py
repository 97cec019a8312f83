"""The rule of `load-scenario`, which makes a scenario the next scene of an encounter."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from getaway_events import cast
from getaway_events.action import Values
from getaway_events.effects import AbilitiesDefined, PowersDefined
from getaway_events.event import EVERYONE, GM_ONLY, GameEvent
from getaway_events.scene import Narrated, OptionsChanged, SessionBegan
from getaway_projections.game import Game
from getaway_rules import happen
from getaway_rules.campaign.casting import OTHER_SIDE, Casting, cast_next_scene, stated_side
from getaway_rules.campaign.downtime import NO_TIME, let_time_pass, refresh_points
from getaway_rules.campaign.party import players_side
from getaway_rules.effects.lifetime import change_scene
from getaway_rules.engine.action_runner import run_quietly
from getaway_rules.ruleset import Ruleset
from getaway_rules.scenario.contents import harm_all
from getaway_rules.scenario.new_sheet import fitted
from getaway_rules.scenario.saving import require_it_fits
from getaway_rules.scenario.sides import able_cast, require_sides
from getaway_rules.scenario.spelling import FaultError
from getaway_rules.steps import Context, Rule


class Outcome(NamedTuple):
    casting: Casting
    events: list[GameEvent]
    game: Game


def load_scenario(ruleset: Ruleset, context: Context, values: Values) -> Rule[None]:
    yield from work_out(ruleset, context.game, values).events


def work_out(ruleset: Ruleset, game: Game, values: Values) -> Outcome:
    """Return the cast, the events and the game that loading gives, or raise `RefusedError`.

    A party that the scenario gives no side keeps its own, unless only the other has it facing foes.
    """

    def outcome(casting: Casting) -> Outcome:
        return Outcome(
            casting, *run_quietly(game, lambda own: _load(ruleset, own, casting, values))
        )

    found, side = outcome(cast_next_scene(ruleset, game, values)), players_side(game)
    if side and not stated_side(found.casting) and missing_side(ruleset, found.game):
        turned = outcome(cast_next_scene(ruleset, game, values, OTHER_SIDE[side]))
        found = found if missing_side(ruleset, turned.game) else turned
    require_it_fits(found.game, game)
    return found


def missing_side(ruleset: Ruleset, game: Game) -> str:
    """Say why the scene would be over at once, if it would. The GM may yet add somebody."""
    try:
        require_sides(ruleset, game, able_cast(game), "")
    except FaultError as fault:
        return fault.cause
    return ""


def _load(ruleset: Ruleset, context: Context, casting: Casting, values: Values) -> Rule[None]:
    before, contents = context.game, casting.scenario.contents
    if values["new_session"]:
        yield SessionBegan(audience=EVERYONE)
    title = casting.scenario.title
    yield from change_scene(context, contents.kind, contents.settings, title=title)
    if contents.options != before.options:
        yield OptionsChanged(contents.options, audience=EVERYONE)
    if contents.abilities != before.abilities:
        yield AbilitiesDefined(contents.abilities, audience=GM_ONLY)
    if contents.powers != before.powers:
        yield PowersDefined(contents.powers, audience=GM_ONLY)
    # Outsiders are told only what they can see afterwards, so no step on the way can leak.
    for event in _recast(ruleset, context, casting):
        yield replace(event, detail=True)
    for text in _changes_in_view(before, context.game, casting.carried_over):
        yield Narrated(text, audience=EVERYONE)
    if values["time"] != NO_TIME:
        yield from let_time_pass(ruleset, context, values["time"], casting.carried_over)
    if values["new_session"]:
        yield from refresh_points(ruleset, context)
    elif gain := (ruleset.gm_points_per_player or 0) * _new_players(before, context.game):
        yield happen.gain_points(context.game, None, ruleset.currency, gain)
    yield from harm_all(ruleset, context, casting.joining)
    yield from ruleset.scenes[contents.kind].set_up(context)


def _new_players(before: Game, game: Game) -> int:
    had, has = (sum(who.player for who in each.characters.values()) for each in (before, game))
    return max(0, has - had)


def _recast(ruleset: Ruleset, context: Context, casting: Casting) -> Iterator[GameEvent]:
    carried = casting.carried_over
    for name in (*context.game.vehicles, *context.game.characters):
        if name not in carried:
            yield cast.ActorRemoved(name, audience=GM_ONLY)
    actors: list[cast.Character | cast.Vehicle] = [
        *casting.characters.values(),
        *casting.vehicles.values(),
    ]
    for actor in actors:
        game = context.game
        if actor.name not in carried:
            yield (
                cast.CharacterAdded(ruleset.fresh(game, actor), audience=GM_ONLY)
                if isinstance(actor, cast.Character)
                else cast.VehicleAdded(actor, audience=GM_ONLY)
            )
            continue
        # Some effects have ended with the last scene since the cast was worked out.
        live = game.actor(actor.name)
        edited = replace(actor, effects=live.effects)
        if isinstance(edited, cast.Character) and edited.sheet != live.sheet:
            edited = fitted(ruleset, game, game.character(actor.name), edited)
        if edited != live:
            yield (
                cast.CharacterEdited(edited, audience=GM_ONLY)
                if isinstance(edited, cast.Character)
                else cast.VehicleEdited(edited, audience=GM_ONLY)
            )


def _changes_in_view(before: Game, after: Game, carried: set[str]) -> Iterator[str]:
    was, now = _in_view(before), _in_view(after)
    same = carried & was.keys() & now.keys()
    for heading, shown in (("Leaving", was), ("Joining", now)):
        if labels := sorted({label for name, label in shown.items() if name not in same}):
            yield f"{heading}: {', '.join(labels)}"


def _in_view(game: Game) -> dict[str, str]:
    """Return those who are not hidden, each with its group's name or else its own."""
    labels = {name: who.group or name for name, who in game.characters.items()}
    labels |= {name: name for name in game.vehicles}
    return {name: label for name, label in labels.items() if not game.hidden(name)}
