"""Reads a scenario as the next scene of a game, filling in from the game what it leaves out."""

from collections.abc import Iterable
from typing import Any, Final

from msgspec import Struct
from msgspec.structs import replace

from getaway_projections.game import Game
from getaway_projections.panels import sheets_panel
from getaway_projections.viewer import GM
from getaway_rules.effects.definitions import write_ability
from getaway_rules.effects.vocabulary import squash
from getaway_rules.forms import by_key, keys_of, sort_keys
from getaway_rules.ruleset import Ruleset
from getaway_rules.scenario import spelling
from getaway_rules.scenario.contents import (
    Contents,
    read_contents,
    read_title,
    require_keys,
    top_keys,
)
from getaway_rules.scenario.faults import Faults
from getaway_rules.scenario.sections import CharacterEntry, Options, VehicleEntry
from getaway_rules.scenario.spelling import FaultError

CREW: Final = ("driver", "passengers")
# An entry with no other keys only says where somebody who is there belongs in the next scene.
_STAGING: Final = frozenset(
    ("name", "side", "secrecy", "player", "notes", "wounds", "lasting", *CREW)
)


class Merged(Struct, frozen=True):
    title: str
    contents: Contents
    # For each live actor that the scenario names, the keys that the scenario itself gives it.
    given: dict[str, frozenset[str]]

    def has_sheet(self, name: str) -> bool:
        return not self.given.get(name, _STAGING) <= _STAGING


def merge(
    ruleset: Ruleset,
    game: Game,
    scenario: object,
    *,
    staying: set[str],
    dropped: set[str],
    keeping_sheets: set[str],
) -> Merged:
    """Read the scenario, or raise `FaultError` with all of its faults.

    Those who are `staying` are there even if it leaves them out, and the `dropped` are not.
    """
    faults = Faults()
    typed = top_keys(scenario, faults)
    require_keys(typed, ("scene",), faults)
    faults.attempt(_require_ruleset, typed.get("ruleset", ruleset.id), ruleset)
    title = faults.attempt(read_title, typed["title"]) if "title" in typed else ""
    entries = _Entries(ruleset, game, faults, dropped, keeping_sheets)
    typed |= {
        "options": faults.attempt(_options, typed.get("options", {}), ruleset, game) or {},
        "abilities": _with_defined(typed.get("abilities", []), map(write_ability, game.abilities)),
        "powers": _with_defined(typed.get("powers", []), map(dict, game.powers)),
        **{key: entries.filled_in(key, typed.get(key, [])) for key in ("characters", "vehicles")},
    }
    unnamed = staying - entries.given.keys()
    present = Game(
        characters={name: who for name, who in game.characters.items() if name in unnamed},
        vehicles={name: each for name, each in game.vehicles.items() if name in unnamed},
    )
    contents = read_contents(typed, ruleset, faults, present)
    # Prep must never shorten the delay of a stream that is running.
    delay = max(each["spectator_delay"] for each in (contents.options, game.options))
    contents = replace(contents, options=contents.options | {"spectator_delay": delay})
    return Merged(title or "", contents, entries.given)


def _require_ruleset(typed: object, ruleset: Ruleset) -> None:
    if spelling.find(typed, [ruleset.id]) is None:
        cause = f'this encounter is played by "{ruleset.id}", not {spelling.quote(typed)}'
        raise FaultError("ruleset", cause)


def _options(typed: object, ruleset: Ruleset, game: Game) -> dict[str, Any]:
    return game.options | by_key(typed, keys_of(Options) + keys_of(ruleset.switches), "options")


def _name_in(entry: object) -> str:
    if not isinstance(entry, dict):
        return ""
    name = entry.get(spelling.find("name", list(entry)))
    return name if isinstance(name, str) else ""


def _with_defined(listed: object, defined: Iterable[dict[str, Any]]) -> object:
    """Add the game's own abilities or powers to a scenario's, since the party may have them."""
    if not isinstance(listed, list):
        return listed
    names = {squash(_name_in(entry)) for entry in listed}
    return [*listed, *(each for each in defined if squash(each["name"]) not in names)]


class _Entries:
    """Fills in the entries that name somebody who is there."""

    def __init__(
        self,
        ruleset: Ruleset,
        game: Game,
        faults: Faults,
        dropped: set[str],
        keeping_sheets: set[str],
    ) -> None:
        self._game, self._faults, self._dropped = game, faults, dropped
        self._keeping_sheets = keeping_sheets
        self._sheets = sheets_panel(game, GM)
        self._keys = {
            "characters": keys_of(CharacterEntry) + keys_of(ruleset.character_sheet),
            "vehicles": keys_of(VehicleEntry) + keys_of(ruleset.vehicle_sheet),
        }
        self.given: dict[str, frozenset[str]] = {}

    def filled_in(self, key: str, listed: object) -> object:
        if not isinstance(listed, list):
            return listed
        game = self._game
        live = {name: [name] for name in getattr(game, key)}
        live |= game.groups() if key == "characters" else {}
        there = {
            spelling.plain(name): (name, left)
            for name, members in live.items()
            if (left := [member for member in members if member not in self._dropped])
        }
        return [
            self._entry(typed, self._keys[key], f"{key}[{n}]", *found)
            if (found := there.get(spelling.plain(_name_in(typed))))
            else typed
            for n, typed in enumerate(listed)
        ]

    def _entry(
        self, typed: dict[str, Any], keys: tuple[str, ...], place: str, name: str, live: list[str]
    ) -> dict[str, Any]:
        """Return the entry for the `live` actors, who are one actor or the members of a group."""
        given = sort_keys(typed, keys, place, self._faults)
        given = {key: value for key, value in given.items() if value is not None}
        self.given |= dict.fromkeys(live, frozenset(given))
        known = {key: value for key, value in self._sheets[live[0]].items() if key not in CREW}
        if "count" in known:
            known["count"] = len(live)
        if not (given.keys() <= _STAGING or live[0] in self._keeping_sheets):
            wanted = ("side", "notes", *(["secrecy"] if known["secrecy"] == "open" else []))
            known = {key: known[key] for key in wanted if key in known}
        is_player = {"player": True} if self._sheets[live[0]].get("player") else {}
        return known | given | is_player | {"name": name}
