"""Finds the ability that a name on a sheet stands for, however the name is printed."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Final, NamedTuple

from msgspec.structs import replace

from getaway_events.effects import Ability, Effect

from .vocabulary import ON_REQUEST, SUBJECT, squash

_IMPROVED: Final = ("imp", "improved")
_SEVERITIES: Final = ("minor", "major")
# A name runs up to a bracket, a colon, a comma, a spaced dash or a number, as in "Size -1".
_NAME: Final = re.compile(r"(.*?)(?:[(\[:,\u2014]|\s[-\u2013]\s|\s[-+\u2013\u2212]?[0-9]|$)")
_SEPARATORS: Final = re.compile(r"[()\[\]:;,\u2013\u2014]|\s-|-\s|(?<=m..or)-", re.IGNORECASE)
_DESCRIPTION: Final = re.compile(r"(?<=[)\]])\s*:.*")


def _has_subject(effect: Effect) -> bool:
    return any(SUBJECT in word for word in (*effect.rolls, *effect.when))


class Listed(NamedTuple):
    """One name on a sheet, and what it was taken to mean."""

    printed: str
    ability: Ability | None = None  # None if the name is unknown
    subject: str = ""  # "saber", in "Trademark Weapon (saber)"
    major: bool = False
    replaced_by: str = ""  # another ability on the same sheet that includes this one

    @property
    def label(self) -> str:
        """The name under which its effects are shown, and switched on."""
        name = self.ability.name if self.ability else self.printed
        return f"{name} ({self.subject})" if self.subject and self.is_on_request else name

    @property
    def defined(self) -> tuple[Effect, ...]:
        if self.ability is None or self.replaced_by:
            return ()
        return self.ability.major if self.major and self.ability.major else self.ability.effects

    @property
    def is_on_request(self) -> bool:
        return any(ON_REQUEST in effect.when for effect in self.defined)

    @property
    def needs_subject(self) -> bool:
        return any(map(_has_subject, self.defined))

    def effects(self, roll_named: Callable[[str], str]) -> list[Effect]:
        """Return its effects, with the subject filled in. `roll_named` gives a trait's word."""

        def filled(words: tuple[str, ...], subject: str) -> tuple[str, ...]:
            whole = (roll_named(subject) if word == SUBJECT else word for word in words)
            return tuple(word.replace(SUBJECT, squash(subject)) for word in whole)

        subjects = self.subject.split(", ")
        return [
            replace(e, name=self.label, rolls=filled(e.rolls, each), when=filled(e.when, each))
            for e in self.defined
            for each in (subjects if _has_subject(e) else subjects[:1])
        ]


class Catalogue:
    """Abilities under all of their spellings.

    A later one takes the place of an earlier one of its name, and keeps that one's other spellings
    and what it replaces.
    """

    def __init__(self, abilities: Iterable[Ability]) -> None:
        self.abilities: dict[str, Ability] = {}
        for ability in abilities:
            if was := self.abilities.get(key := squash(ability.name)):
                also, replaces = was.also + ability.also, was.replaces + ability.replaces
                ability = replace(ability, also=also, replaces=replaces)
            self.abilities[key] = ability
        spellings = {squash(also): one for one in self.abilities.values() for also in one.also}
        self._spelled = spellings | self.abilities

    def respell(self, printed: str) -> str:
        """Return the catalogue's spelling of a name that differs only in case or punctuation."""
        ability = self.abilities.get(squash(printed))
        return ability.name if ability else printed

    def read(self, printed: str) -> Listed:
        if whole := self._spelled.get(squash(printed)):
            return Listed(printed, whole)
        name, improved, severity, subject = _parse(printed)
        if improved:
            name = f"Improved {name}"
        for detail in filter(None, (subject, severity)):  # as in "Weakness (Head)"
            if exact := self._spelled.get(squash(name + detail)):
                return Listed(printed, exact, major=severity == "major")
        return Listed(printed, self._spelled.get(squash(name)), subject, severity == "major")

    def read_all(self, names: Sequence[str]) -> list[Listed]:
        """Read a sheet's names. One that is repeated, or included in another, has no effects."""
        found = [self.read(name) for name in names]
        found = [_with_lesser_subject(listed, found) for listed in found]
        strongest_first = sorted(range(len(found)), key=lambda n: not found[n].major)
        covered: dict[tuple[str, str], str] = {}
        for listed in found:
            for lesser in listed.ability.replaces if listed.ability else ():
                covered[squash(lesser), _particular(listed)] = listed.printed
        for n in strongest_first:
            if (listed := found[n]).ability:
                key = squash(listed.ability.name), _particular(listed)
                found[n] = listed._replace(replaced_by=_covering(covered, key))
                covered.setdefault(key, listed.printed)
        return found


def _with_lesser_subject(listed: Listed, others: Sequence[Listed]) -> Listed:
    """Give "Trademark Weapon (Imp)" the subject of the "Trademark Weapon (knife)" beside it."""
    if listed.ability is None or listed.subject or not listed.needs_subject:
        return listed
    lesser = (
        each for each in others if each.ability and each.ability.name in listed.ability.replaces
    )
    return listed._replace(subject=next((each.subject for each in lesser), ""))


def _particular(listed: Listed) -> str:
    """Return the subject, where it makes this a different ability from another of its name."""
    return squash(listed.subject) if listed.needs_subject or listed.is_on_request else ""


def _covering(covered: dict[tuple[str, str], str], key: tuple[str, str]) -> str:
    return covered.get(key) or covered.get((key[0], ""), "")


def _parse(printed: str) -> tuple[str, bool, str, str]:
    """Split a printed name into the bare name, whether it is improved, a severity, a subject."""
    name = match[1] if (match := _NAME.match(printed)) else printed
    details = _DESCRIPTION.sub("", printed[len(name) :])
    first, _, rest = name.strip().replace(".", " ", 1).partition(" ")
    improved = squash(first) in _IMPROVED
    words = [squash(part) for part in _SEPARATORS.split(details)]
    subjects = (_without_marks(each) for each in details.split(","))
    return (
        rest if improved else name,
        improved or any(word in _IMPROVED for word in words),
        next((word for word in words if word in _SEVERITIES), ""),
        ", ".join(filter(None, subjects)),
    )


def _without_marks(details: str) -> str:
    """Return what is left of the details without brackets, "Imp" and a severity."""
    parts = (part.strip() for part in _SEPARATORS.split(details))
    return " ".join(part for part in parts if squash(part) not in ("", *_IMPROVED, *_SEVERITIES))
