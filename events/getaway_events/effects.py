"""Effects: the one form that Edges, Hindrances, Support and the GM's modifiers all take."""

from typing import Any, Literal

from getaway_events.event import GameEvent, Record

Whom = Literal["bearer", "against", "allies"]
Uses = Literal["any", "once", "once-a-round"]
End = Literal["never", "scene", "round", "turn-end", "turn-start"]


class Effect(Record, frozen=True, kw_only=True, cache_hash=True):
    """A change to some rolls or numbers. Each ruleset has its own words for rolls and facts."""

    name: str
    kind: str = "add"
    amount: int = 0
    rolls: tuple[str, ...] = ()  # it touches a roll that is any of these
    when: tuple[str, ...] = ()  # facts that must all hold; "not-" before one negates it
    of: tuple[str, ...] = ()  # what the kind acts on: sorts of modifier, numbers, or coded rules
    whom: Whom = "bearer"  # whose rolls: the bearer's, those against the bearer, or allies'
    otherwise: int = 0  # a bonus that is taken instead, if it is worth as much as what is ignored
    printed: bool = False  # it is skipped if the sheet states the final number, such as d6+2
    uses: Uses = "any"
    ends: End = "never"
    through: int = 0  # `ends` does not apply before this round
    text: str = ""  # says what it does, where the amount and the rolls do not
    id: int = 0  # tells apart a bearer's active effects of the same name
    source: str = ""  # the actor who keeps it going, such as a power's caster
    left: int = 0  # the rounds that it has left, if the ruleset counts them down
    lasts: int = 0  # the rounds that it had at first
    parts: tuple["Effect", ...] = ()  # effects that come and go with this one, and show as one


class Ability(Record, frozen=True, kw_only=True, cache_hash=True):
    """An Edge, Hindrance or special ability, by which a name on a sheet gets its effects."""

    name: str
    also: tuple[str, ...] = ()  # its other spellings
    replaces: tuple[str, ...] = ()  # lesser abilities, which do not add to it
    effects: tuple[Effect, ...] = ()
    major: tuple[Effect, ...] = ()  # in place of `effects`, for the Major form of a Hindrance
    text: str = ""


class EffectsChanged(GameEvent, frozen=True, tag="effects-changed"):
    name: str | None  # None is the scene
    effects: tuple[Effect, ...]  # all that are now active on it


class AbilitiesDefined(GameEvent, frozen=True, tag="abilities-defined"):
    """The abilities that a scenario defines, beside those of its ruleset."""

    abilities: tuple[Ability, ...]


class PowersDefined(GameEvent, frozen=True, tag="powers-defined"):
    """The powers that a scenario defines. Only its ruleset understands their keys."""

    powers: tuple[dict[str, Any], ...]
