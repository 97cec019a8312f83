"""Reads a scenario file into the events that open an encounter."""

import json
import re
import tomllib
from collections.abc import Iterator
from typing import Any, Final, Literal

from msgspec import Struct

from getaway_events.cast import CharacterAdded, Sheet, Vehicle, VehicleAdded
from getaway_events.effects import AbilitiesDefined, PowersDefined
from getaway_events.event import EVERYONE, GM_ONLY, GameEvent
from getaway_events.scene import EncounterOpened, SceneSet
from getaway_events.wire.commands import MAX_TITLE
from getaway_projections.game import Game
from getaway_rules import happen
from getaway_rules.engine.action_runner import run_quietly
from getaway_rules.engine.turn_loop import settle
from getaway_rules.forms import sort_keys
from getaway_rules.ruleset import Ruleset
from getaway_rules.rulesets import rulesets
from getaway_rules.scenario import sections, spelling
from getaway_rules.scenario.abilities import read_abilities
from getaway_rules.scenario.cast import CastReader, make_character
from getaway_rules.scenario.faults import Faults
from getaway_rules.scenario.groups import as_member, member_names
from getaway_rules.scenario.powers import read_powers
from getaway_rules.scenario.sections import MAX_SCENARIO, CharacterEntry
from getaway_rules.scenario.sides import require_sides
from getaway_rules.scenario.spelling import FaultError
from getaway_rules.scenario.wounds import give_wounds
from getaway_rules.steps import Context, Rule

Syntax = Literal["toml", "json"]

_KEYS: Final = (
    "title",
    "ruleset",
    "scene",
    "options",
    "abilities",
    "powers",
    "characters",
    "vehicles",
)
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


class _Cast(Struct):
    characters: list[tuple[CharacterEntry, Sheet]] = []
    vehicles: list[Vehicle] = []
    wounds: list[tuple[str, int | None, str]] = []  # each one's name, wounds and place


def open_encounter(scenario: object) -> list[GameEvent]:
    """Return the events of an encounter's first commit, or raise `FaultError` with all faults."""
    faults = Faults()
    given = sort_keys(spelling.mapping(scenario, ""), _KEYS, "", faults)
    for key in ("title", "ruleset", "scene"):
        if key not in given:
            faults.add(FaultError(key, f'the key "{key}" is missing'))
            faults.ignore(key)
    title = faults.attempt(read_title, given.get("title"))
    named = faults.attempt(_read_ruleset, given.get("ruleset"))
    ruleset = named or faults.require(named)  # without it, nothing else can be read
    scene = faults.attempt(sections.read_scene, given.get("scene"), ruleset, "scene")
    options = faults.attempt(sections.read_options, given.get("options", {}), ruleset, "options")
    abilities = read_abilities(_listed(given, "abilities", faults), ruleset, faults)
    powers = read_powers(_listed(given, "powers", faults), ruleset, faults)
    cast = _read_cast(given, ruleset, faults)
    kind, settings = faults.require(scene)

    def opening(context: Context) -> Rule[None]:
        yield EncounterOpened(
            faults.require(title), ruleset.id, faults.require(options), audience=EVERYONE
        )
        if abilities:
            yield AbilitiesDefined(abilities, audience=GM_ONLY)
        if powers:
            yield PowersDefined(powers, audience=GM_ONLY)
        yield from _add_cast(ruleset, context, cast)
        yield SceneSet(kind, settings, audience=EVERYONE)
        for name, wounds, place in cast.wounds:
            try:
                yield from give_wounds(ruleset, context, name, wounds, place)
            except FaultError as error:
                faults.add(error)
        faults.raise_any()
        yield from ruleset.scenes[kind].set_up(context)

    events, game = run_quietly(Game(), opening)
    require_sides(ruleset, game, game.characters.values(), "characters")
    return events + settle(ruleset, game)


def read_title(typed: object) -> str:
    if not (title := spelling.line(typed, "title", MAX_TITLE)):
        raise FaultError("title", "it cannot be empty")
    return title


def _read_ruleset(typed: object) -> Ruleset:
    return rulesets()[spelling.one_of(typed, list(rulesets()), "ruleset", "a ruleset")]


def _listed(given: dict[str, Any], key: str, faults: Faults) -> Iterator[tuple[str, object]]:
    """Yield the place and the value of each entry under `[[key]]`."""
    if isinstance(listed := given.get(key, []), list):
        yield from ((f"{key}[{n}]", typed) for n, typed in enumerate(listed))
    else:
        cause = f"expected a list, each entry under [[{key}]] in double brackets"
        faults.add(FaultError(key, cause))


def _read_cast(given: dict[str, Any], ruleset: Ruleset, faults: Faults) -> _Cast:
    """Return the entries that have no fault of their own."""
    reader, cast = CastReader(ruleset, faults), _Cast()
    reader.names_known = isinstance(given.get("characters", []), list)
    reader.crews_known = isinstance(given.get("vehicles", []), list)
    for place, typed in _listed(given, "characters", faults):
        if character := reader.character(typed, place):
            cast.characters.append(character)
            entry, sheet = character
            cast.wounds += [(name, entry.wounds, place) for name in member_names(entry.name, sheet)]
    for place, typed in _listed(given, "vehicles", faults):
        if read := reader.vehicle(typed, place):
            vehicle, wounds = read
            cast.vehicles.append(vehicle)
            cast.wounds.append((vehicle.name, wounds, place))
    reader.check_sides()
    return cast


def _add_cast(ruleset: Ruleset, context: Context, cast: _Cast) -> Rule[None]:
    rides = {name: vehicle for vehicle in cast.vehicles for name in vehicle.crew}
    for entry, sheet in cast.characters:
        for name in member_names(entry.name, sheet):
            ride = rides.get(name)
            who = as_member(make_character(entry, sheet, entry.side or rides[name].side), name)
            hidden = who.secrecy == "hidden" or (ride is not None and ride.secrecy == "hidden")
            equipped = ruleset.fresh(context.game, who)
            yield CharacterAdded(equipped, audience=GM_ONLY if hidden else EVERYONE)
    for vehicle in cast.vehicles:
        yield VehicleAdded(vehicle, audience=GM_ONLY if vehicle.secrecy == "hidden" else EVERYONE)
    if share := ruleset.gm_points_per_player:
        pool = share * sum(entry.player for entry, _ in cast.characters)
        yield happen.gain_points(context.game, None, ruleset.currency, pool)
