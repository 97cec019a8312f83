"""Reads a scenario file into the events that open an encounter."""

import json
import re
import tomllib
from typing import Any, Final, Literal

from getaway_events.cast import Character, CharacterAdded, Vehicle, VehicleAdded
from getaway_events.effects import AbilitiesDefined, PowersDefined
from getaway_events.event import EVERYONE, GM_ONLY, GameEvent
from getaway_events.scene import EncounterOpened, SceneSet
from getaway_projections.game import Game
from getaway_rules import happen
from getaway_rules.engine.action_runner import run_quietly
from getaway_rules.engine.turn_loop import settle
from getaway_rules.ruleset import Ruleset
from getaway_rules.rulesets import rulesets
from getaway_rules.scenario import spelling
from getaway_rules.scenario.contents import (
    harm_all,
    read_contents,
    read_title,
    require_keys,
    top_keys,
)
from getaway_rules.scenario.faults import Faults
from getaway_rules.scenario.sections import MAX_SCENARIO
from getaway_rules.scenario.sides import require_sides
from getaway_rules.scenario.spelling import FaultError
from getaway_rules.steps import Context, Rule

Syntax = Literal["toml", "json"]

_NO_PARTY: Final = ', or name it as the "party" of a campaign that goes on'
_LOOKALIKES: Final = {
    "\N{NO-BREAK SPACE}": "a no-break space",
    "\N{LEFT DOUBLE QUOTATION MARK}": "curly quotes",
}
# Find keys with very many dots, to refuse them: tomllib's time and memory are quadratic in those.
_KEY_PART: Final = r"""[ \t]*+(?:[\w-]++|'[^'\n]*+'|"(?:[^"\\\n]|\\.)*+")[ \t]*+"""
_DEEP_KEY: Final = re.compile(rf"(?:^|[\[{{,])(?:{_KEY_PART}\.){{16}}", re.MULTILINE)


def parse(source: bytes, syntax: Syntax) -> object:
    if len(source) > MAX_SCENARIO:
        raise FaultError("", f"the file is larger than {MAX_SCENARIO // 1024**2} MiB")
    return parse_any_size(source, syntax)


def parse_any_size(source: bytes, syntax: Syntax) -> object:
    """Parse a file whose size the caller has checked, and name the line of any fault."""
    try:
        text = source.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
        return _toml(text) if syntax == "toml" else json.loads(text, object_pairs_hook=_unique_keys)
    except UnicodeDecodeError as error:
        line = source.count(b"\n", 0, error.start) + 1
        raise FaultError("", f"line {line} is not UTF-8 text: save the file as UTF-8") from None
    except RecursionError:
        raise FaultError("", "the file is nested too deeply") from None
    except ValueError as error:
        said = str(error).partition("; use sys.")[0]  # the rest is advice for a programmer
        cause = f"this is not valid {syntax.upper()}: {said}{_quote_faulty_line(text, said)}"
        raise FaultError("", cause if text.strip() else "the file is empty") from None


def _quote_faulty_line(text: str, error: str) -> str:
    """Quote the line that a parser's error names, and point out any lookalike character in it."""
    if not (numbers := re.findall(r"line ([0-9]+),? column", error)):
        return ""
    line = text.split("\n")[int(numbers[-1]) - 1]
    lookalike = next((name for mark, name in _LOOKALIKES.items() if mark in line), None)
    return f". That line reads {spelling.quote(line)}" + (
        f", with {lookalike}" if lookalike else ""
    )


def _toml(text: str) -> object:
    if _DEEP_KEY.search(text):
        raise RecursionError
    return tomllib.loads(text)


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise FaultError("", f"the key {spelling.quote(key)} is given twice")
        found[key] = value
    return found


def open_encounter(scenario: object, *, draft: bool = False) -> list[GameEvent]:
    """Return the events of an encounter's first commit, or raise `FaultError` with all faults.

    A `draft` is not about to be played, so it can still lack a side.
    """
    faults = Faults()
    given = top_keys(scenario, faults)
    require_keys(given, ("title", "ruleset", "scene"), faults)
    title = faults.attempt(read_title, given.get("title"))
    named = faults.attempt(_read_ruleset, given.get("ruleset"))
    ruleset = named or faults.require(named)  # without it, nothing else can be read
    contents = read_contents(given, ruleset, faults)

    def opening(context: Context) -> Rule[None]:
        yield EncounterOpened(
            faults.require(title), ruleset.id, contents.options, audience=EVERYONE
        )
        if contents.abilities:
            yield AbilitiesDefined(contents.abilities, audience=GM_ONLY)
        if contents.powers:
            yield PowersDefined(contents.powers, audience=GM_ONLY)
        yield from _add_cast(ruleset, context, [each.actor for each in contents.cast])
        yield SceneSet(contents.kind, contents.settings, audience=EVERYONE)
        yield from harm_all(ruleset, context, contents.cast)
        yield from ruleset.scenes[contents.kind].set_up(context)

    events, game = run_quietly(Game(), opening)
    if contents.party is None and not draft:
        require_sides(ruleset, game, game.characters.values(), "characters", _NO_PARTY)
    return events + settle(ruleset, game)


def _read_ruleset(typed: object) -> Ruleset:
    return rulesets()[spelling.one_of(typed, list(rulesets()), "ruleset", "a ruleset")]


def _add_cast(ruleset: Ruleset, context: Context, cast: list[Character | Vehicle]) -> Rule[None]:
    hidden = [actor for actor in cast if actor.secrecy == "hidden"]
    unseen = {actor.name for actor in hidden}
    unseen.update(*(actor.crew for actor in hidden if isinstance(actor, Vehicle)))
    for actor in cast:
        audience = GM_ONLY if actor.name in unseen else EVERYONE
        if isinstance(actor, Character):
            yield CharacterAdded(ruleset.fresh(context.game, actor), audience=audience)
        else:
            yield VehicleAdded(actor, audience=audience)
    if share := ruleset.gm_points_per_player:
        pool = share * sum(who.player for who in context.game.characters.values())
        yield happen.gain_points(context.game, None, ruleset.currency, pool)
