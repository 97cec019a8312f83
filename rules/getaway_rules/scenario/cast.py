"""Reads characters and vehicles, and checks their names and crews against one another."""

from contextlib import suppress
from typing import Any, Final

from msgspec import Struct

from getaway_events.cast import Character, Sheet, Side, Vehicle
from getaway_events.wire.commands import MAX_NAME
from getaway_projections.game import Game
from getaway_rules.forms import MAX_ITEMS, keys_of, sort_keys, within
from getaway_rules.ruleset import Ruleset
from getaway_rules.scenario import spelling
from getaway_rules.scenario.faults import MOST_FAULTS, Faults
from getaway_rules.scenario.sections import (
    MAX_ACTORS,
    CharacterEntry,
    VehicleEntry,
    for_ruleset,
    read_entry,
)
from getaway_rules.scenario.speed import read_speed
from getaway_rules.scenario.spelling import FaultError

# Stop looking up crew names after this many, because that is slow. Nobody can be aboard twice, so a
# file with more has a fault already.
_MOST_SEATS: Final = MAX_ACTORS + MOST_FAULTS


class CastReader:
    """Reads entries one by one, characters first, and adds their faults to `faults`.

    Names and crews are checked even in an entry that has other faults. A check is skipped where
    an earlier fault leaves its answer open, so that one mistake is reported once.
    """

    def __init__(
        self, ruleset: Ruleset, faults: Faults, game: Game | None = None, editing: str = ""
    ) -> None:
        """Start with the cast of `game`, if any. The name in `editing` may be used again."""
        game = game or Game()
        self._ruleset, self._faults = ruleset, faults
        names = [name for name in (*game.characters, *game.vehicles) if name != editing]
        self._count = len(names)
        self._seats = 0
        self._taken = set(map(spelling.plain, names))
        self._repeated: set[str] = set()
        self._players = {name: who.player for name, who in game.characters.items()}
        self._rides: dict[str, str] = {}  # each crew member's vehicle, as a message names it
        self._sideless: dict[str, str] = {}  # the place of each character that names no side
        self.names_known = True  # every character's name could be read
        self.crews_known = True  # every vehicle's crew could be read

    def character(self, typed: object, place: str) -> tuple[CharacterEntry, Sheet] | None:
        """Return the entry and its sheet, or None if they cannot be read."""
        common, own = for_ruleset(CharacterEntry, self._ruleset), self._ruleset.character_sheet
        given = self._keys(typed, common, own, place)
        read = (
            None if given is None else self._faults.attempt(read_entry, given, common, own, place)
        )
        if given is None or (name := self._claim_name(given, place)) is None:
            self.names_known = False
            return None
        self._players[name] = read is not None and read[0].player
        if given.get("side") is None:
            self._sideless.setdefault(name, place)
        return read

    def vehicle(self, typed: object, place: str) -> tuple[Vehicle, int | None] | None:
        """Return the vehicle and the wounds that it starts with, or None if it cannot be read."""
        common, own = for_ruleset(VehicleEntry, self._ruleset), self._ruleset.vehicle_sheet
        if (given := self._keys(typed, common, own, place)) is None:
            self.crews_known = False
            return None
        read = self._faults.attempt(read_entry, given, common, own, place)
        name = self._claim_name(given, place)
        driver, passengers = self._crew(given, place)
        crew = [*filter(None, [driver]), *passengers]
        self._board(crew, spelling.quote(name) if name else place, place)
        if read is None:
            return None
        entry, sheet = read
        vehicle = Vehicle(
            name=entry.name,
            side=entry.side,
            secrecy=entry.secrecy or ("open" if any(map(self._players.get, crew)) else "masked"),
            sheet=sheet,
            notes=entry.notes,
            top_speed=read_speed(entry.top_speed),
            driver=driver,
            passengers=passengers,
            handling=sheet.get("handling"),
        )
        return vehicle, entry.wounds

    def check_sides(self) -> None:
        """Add a fault for each character that has no side and no vehicle to take one from."""
        for name, place in self._sideless.items():
            if self.crews_known and name not in self._rides:
                cause = f'{spelling.quote(name)} is in no vehicle, so needs "quarry" or "pursuer"'
                self._faults.add(FaultError(within(place, "side"), cause))

    def _keys(
        self, typed: object, common: type[Struct], own: type[Struct], place: str
    ) -> dict[str, Any] | None:
        """Count one more entry, and return it under its keys' right spellings."""
        self._count += 1
        if self._count > MAX_ACTORS:
            cause = f"an encounter holds at most {MAX_ACTORS} characters and vehicles"
            self._faults.add(FaultError(place, cause))
            self._faults.raise_any()
        if (keys := self._faults.attempt(spelling.mapping, typed, place)) is None:
            return None
        return sort_keys(keys, keys_of(common) + keys_of(own), place, self._faults)

    def _claim_name(self, given: dict[str, Any], place: str) -> str | None:
        if not (name := _name_in(given.get("name"))):
            return None
        if (plain := spelling.plain(name)) in self._taken:
            self._repeated.add(plain)
            cause = f"the name {spelling.quote(name)} is already in use"
            self._faults.add(FaultError(within(place, "name"), cause))
        self._taken.add(plain)
        return name

    def _crew(self, given: dict[str, Any], place: str) -> tuple[str | None, tuple[str, ...]]:
        """Return the driver and the passengers, without any who could not be found."""
        driver, listed = given.get("driver"), given.get("passengers")
        nobody = driver is None or _name_in(driver) == ""
        driver = None if nobody else self._member(driver, within(place, "driver"))
        if not isinstance(listed, list) or len(listed) > MAX_ITEMS:
            self.crews_known &= listed is None
            return driver, ()
        place = within(place, "passengers")
        found = [self._member(typed, f"{place}[{n}]") for n, typed in enumerate(listed)]
        passengers = tuple(filter(None, found))
        for name in dict.fromkeys(passengers):
            if [driver, *passengers].count(name) > 1 and spelling.plain(name) not in self._repeated:
                self._faults.add(FaultError(place, f"{spelling.quote(name)} is aboard twice"))
        return driver, passengers

    def _member(self, typed: object, place: str) -> str | None:
        """Return the character that `typed` names. A fault gives None."""
        self._seats += 1
        if self._seats > _MOST_SEATS:
            self.crews_known = False
            return None
        name, names = _name_in(typed), list(self._players)
        if found := spelling.find(name, names):
            return found
        meant = None
        if name is not None and self.names_known:
            self._faults.attempt(spelling.one_of, name, names, place, "one of the characters")
            meant = spelling.nearest(name, names)
        if meant:
            self._sideless.pop(meant, None)
        else:
            self.crews_known = False
        return None

    def _board(self, crew: list[str], vehicle: str, place: str) -> None:
        for name in dict.fromkeys(crew):
            if name in self._rides and spelling.plain(name) not in self._repeated:
                cause = f"{spelling.quote(name)} is already aboard {self._rides[name]}"
                self._faults.add(FaultError(place, cause))
            self._rides.setdefault(name, vehicle)


def _name_in(typed: object) -> str | None:
    """Return a name as it is stored, or None for a value that `read_entry` reports."""
    with suppress(FaultError):
        return spelling.line(typed, "", MAX_NAME)
    return None


def make_character(entry: CharacterEntry, sheet: Sheet, side: Side) -> Character:
    return Character(
        name=entry.name,
        side=side,
        secrecy=entry.secrecy or ("open" if entry.player else "masked"),
        sheet=sheet,
        notes=entry.notes,
        top_speed=read_speed(entry.top_speed) if entry.top_speed else None,
        player=entry.player,
    )
