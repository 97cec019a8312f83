"""Reads characters and vehicles, and checks their names and crews against one another."""

from collections.abc import Sequence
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
from getaway_rules.scenario.groups import count_of, member_names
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
        self._groups = game.groups()
        self._editing = editing
        self._taken = set(map(spelling.plain, (*names, *self._groups)))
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
        is_member = any(self._editing in members for members in self._groups.values())
        members = member_names(name, read[1]) if read and not is_member else [name]
        if members[1:]:
            self._add_group(name, members, place)
        if read and read[0].player and count_of(read[1]) > 1:
            cause = "a player's character is one person, and cannot be a group"
            self._faults.add(FaultError(within(place, "count"), cause))
        self._players |= dict.fromkeys(members, read is not None and read[0].player)
        for member in members if given.get("side") is None else ():
            self._sideless.setdefault(member, place)
        return read

    def _add_group(self, name: str, members: list[str], place: str) -> None:
        self._groups[name] = members
        self._count_in(len(members) - 1, place)
        if len(members[-1]) > MAX_NAME:
            cause = f"with its members' numbers it would be longer than {MAX_NAME} characters"
            self._faults.add(FaultError(within(place, "name"), cause))
        for member in members:
            self._claim_name({"name": member}, place)

    def vehicle(self, typed: object, place: str) -> tuple[Vehicle, VehicleEntry] | None:
        """Return the vehicle and its entry, or None if they cannot be read."""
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
        return vehicle, entry

    def check_sides(self) -> None:
        """Add a fault for each character that has no side and no vehicle to take one from."""
        afoot = {p: n for n, p in reversed(self._sideless.items()) if n not in self._rides}
        for place, name in reversed(afoot.items()):  # one fault for a whole group
            if self.crews_known:
                cause = f'{spelling.quote(name)} is in no vehicle, so needs "quarry" or "pursuer"'
                self._faults.add(FaultError(within(place, "side"), cause))

    def _keys(
        self, typed: object, common: type[Struct], own: type[Struct], place: str
    ) -> dict[str, Any] | None:
        """Count one more entry, and return it under its keys' right spellings."""
        self._count_in(1, place)
        if (keys := self._faults.attempt(spelling.mapping, typed, place)) is None:
            return None
        return sort_keys(keys, keys_of(common) + keys_of(own), place, self._faults)

    def _count_in(self, actors: int, place: str) -> None:
        self._count += actors
        if self._count > MAX_ACTORS:
            cause = f"an encounter holds at most {MAX_ACTORS} characters and vehicles"
            self._faults.add(FaultError(place, cause))
            self._faults.raise_any()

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
        """Return the driver and the passengers, without any who could not be found.

        A group's name stands for all of its members. As the driver, its first one drives.
        """
        driver, listed = given.get("driver"), given.get("passengers")
        nobody = driver is None or _name_in(driver) == ""
        driver, *mates = (not nobody and self._named(driver, within(place, "driver"))) or [None]
        if not isinstance(listed, list) or len(listed) > MAX_ITEMS:
            self.crews_known &= listed is None
            return driver, tuple(filter(None, mates))
        place = within(place, "passengers")
        found = (self._named(typed, f"{place}[{n}]") for n, typed in enumerate(listed))
        passengers = tuple(filter(None, (*mates, *(name for names in found for name in names))))
        if len(passengers) > MAX_ITEMS:
            self._faults.add(FaultError(place, f"a vehicle holds at most {MAX_ITEMS} passengers"))
        for name in dict.fromkeys(passengers):
            if [driver, *passengers].count(name) > 1 and spelling.plain(name) not in self._repeated:
                self._faults.add(FaultError(place, f"{spelling.quote(name)} is aboard twice"))
        return driver, passengers

    def _named(self, typed: object, place: str) -> Sequence[str | None]:
        """Return the members of the group that `typed` names, or else the one character."""
        looks = self._groups and self._seats < _MOST_SEATS
        group = spelling.find(_name_in(typed), list(self._groups)) if looks else None
        return self._groups[group] if group else [self._member(typed, place)]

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
