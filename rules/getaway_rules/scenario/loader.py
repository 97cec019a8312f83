"""Reads a scenario file into the events that open an encounter."""

import json
import re
import tomllib
from typing import Any, Final, Literal

from msgspec.structs import replace

from getaway_events.cast import Character, CharacterAdded, Vehicle, VehicleAdded
from getaway_events.event import EVERYONE, GM_ONLY, GameEvent
from getaway_events.scene import EncounterOpened, SceneSet
from getaway_projections.game import Game
from getaway_projections.panels import sheets_panel
from getaway_projections.viewer import GM
from getaway_rules import happen
from getaway_rules.engine.action_runner import run_quietly
from getaway_rules.engine.turn_loop import settle
from getaway_rules.forms import by_key
from getaway_rules.ruleset import Ruleset
from getaway_rules.rulesets import rulesets
from getaway_rules.scenario import sections, spelling
from getaway_rules.scenario.spelling import FaultError
from getaway_rules.scenario.wounds import give_wounds
from getaway_rules.steps import Rule, Table

Syntax = Literal["toml", "json"]

MAX_SCENARIO: Final = 1024 * 1024  # bytes
_KEYS: Final = ("title", "ruleset", "scene", "options", "characters", "vehicles")
_LOOKALIKES: Final = {
    "\N{NO-BREAK SPACE}": "a no-break space",
    "\N{LEFT DOUBLE QUOTATION MARK}": "curly quotes",
}
# tomllib takes time and memory by the square of a dotted key's length.
_KEY_PART: Final = r"""[ \t]*+(?:[\w-]++|'[^'\n]*+'|"(?:[^"\\\n]|\\.)*+")[ \t]*+"""
_DEEP_KEY: Final = re.compile(rf"(?:^|[\[{{,])(?:{_KEY_PART}\.){{16}}", re.MULTILINE)


def parse(source: bytes, syntax: Syntax) -> object:
    if len(source) > MAX_SCENARIO:
        raise FaultError("", f"the file is larger than {MAX_SCENARIO // 1024**2} MiB")
    try:
        text = source.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
        return _toml(text) if syntax == "toml" else json.loads(text, object_pairs_hook=_once)
    except UnicodeDecodeError as error:
        line = source.count(b"\n", 0, error.start) + 1
        raise FaultError("", f"line {line} is not UTF-8 text: save the file as UTF-8") from None
    except RecursionError:
        raise FaultError("", "the file is nested too deeply") from None
    except ValueError as error:
        said = str(error).partition("; use sys.")[0]  # the rest is advice for a programmer
        cause = f"this is not valid {syntax.upper()}: {said}{_at_fault(text, said)}"
        raise FaultError("", cause if text.strip() else "the file is empty") from None


def _at_fault(text: str, error: str) -> str:
    """The line that a parser names, and what may be wrong with one that looks right."""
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


def _once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise FaultError("", f"the key {spelling.quote(key)} is given twice")
        table[key] = value
    return table


def open_encounter(scenario: object) -> list[GameEvent]:
    """The events of an encounter's first commit. A fault raises `FaultError`, with its place."""
    given = by_key(scenario, _KEYS, "")
    for key in ("title", "ruleset", "scene"):
        if key not in given:
            raise FaultError(key, f'the key "{key}" is missing')
    if not (title := spelling.line(given["title"], "title", 120)):
        raise FaultError("title", "it cannot be empty")
    ruleset = rulesets()[
        spelling.one_of(given["ruleset"], list(rulesets()), "ruleset", "a ruleset")
    ]
    options = sections.read_options(given.get("options", {}), ruleset, "options")
    kind, settings = sections.read_scene(given["scene"], ruleset, "scene")
    characters, vehicles, wounded = _cast(given, ruleset)
    off_stage = {
        name for vehicle in vehicles if vehicle.secrecy == "hidden" for name in vehicle.crew
    }

    def opening(table: Table) -> Rule[None]:
        yield EncounterOpened(title, ruleset.id, options, audience=EVERYONE)
        for who in characters:
            hidden = who.secrecy == "hidden" or who.name in off_stage
            equipped = replace(who, points=ruleset.starting_points(who))
            yield CharacterAdded(equipped, audience=GM_ONLY if hidden else EVERYONE)
        for vehicle in vehicles:
            yield VehicleAdded(
                vehicle, audience=GM_ONLY if vehicle.secrecy == "hidden" else EVERYONE
            )
        if share := ruleset.gm_points_per_player:
            pool = share * sum(who.player for who in characters)
            yield happen.gain_points(table.game, None, ruleset.currency, pool)
        yield SceneSet(kind, settings, audience=EVERYONE)
        for name, wounds, place in wounded:
            yield from give_wounds(ruleset, table, name, wounds, place)
        yield from ruleset.scenes[kind].set_up(table)

    events, game = run_quietly(Game(), opening)
    return events + settle(ruleset, game)


def _listed(given: dict[str, Any], key: str) -> list[tuple[str, object]]:
    listed = given.get(key, [])
    if not isinstance(listed, list):
        raise FaultError(key, f"expected a list, each entry under [[{key}]] in double brackets")
    return [(f"{key}[{n}]", typed) for n, typed in enumerate(listed)]


def _cast(
    given: dict[str, Any], ruleset: Ruleset
) -> tuple[list[Character], list[Vehicle], list[tuple[str, int | None, str]]]:
    wounded = []
    names: list[str] = []
    people = []
    for place, typed in _listed(given, "characters"):
        who, sheet = sections.read_entry(
            typed,
            sections.for_ruleset(sections.CharacterEntry, ruleset),
            ruleset.character_sheet,
            place,
        )
        sections.check_name(who.name, names, place)
        names.append(who.name)
        wounded.append((who.name, who.wounds, place))
        people.append((place, who, sheet))
    players = {who.name: who.player for _, who, _ in people}
    vehicles: list[Vehicle] = []
    rides: dict[str, Vehicle] = {}
    for place, typed in _listed(given, "vehicles"):
        entry, sheet = sections.read_entry(
            typed,
            sections.for_ruleset(sections.VehicleEntry, ruleset),
            ruleset.vehicle_sheet,
            place,
        )
        sections.check_name(entry.name, names, place)
        names.append(entry.name)
        wounded.append((entry.name, entry.wounds, place))
        vehicles.append(vehicle := sections.make_vehicle(entry, sheet, players, place))
        for name in vehicle.crew:
            if rides.setdefault(name, vehicle) is not vehicle:
                other = spelling.quote(rides[name].name)
                raise FaultError(place, f"{spelling.quote(name)} is already aboard {other}")
    characters = []
    for place, who, sheet in people:
        side = who.side or (rides[who.name].side if who.name in rides else None)
        if side is None:
            cause = f'{spelling.quote(who.name)} is in no vehicle, so needs "quarry" or "pursuer"'
            raise FaultError(f"{place}.side", cause)
        characters.append(sections.make_character(who, sheet, side))
    return characters, vehicles, wounded


def scenario_of(game: Game, *, with_wounds: bool = False) -> dict[str, Any]:
    """Return the cast, scene and options as a scenario file has them, unharmed unless asked."""
    sheets = sheets_panel(game, GM)
    for name, sheet in sheets.items():
        if with_wounds and game.actor(name).wounds:
            sheet["wounds"] = game.actor(name).wounds
    for name, ride in game.rides.items():
        if sheets[name]["side"] == sheets[ride]["side"]:
            del sheets[name]["side"]
    return {
        "title": game.title,
        "ruleset": game.ruleset,
        "scene": {"kind": game.scene.kind, **game.scene.settings},
        "options": game.options,
        "vehicles": [sheets[name] for name in game.vehicles],
        "characters": [sheets[name] for name in game.characters],
    }
