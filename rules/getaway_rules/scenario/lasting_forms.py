"""The keys of an entry's `lasting` table: what it carries from earlier scenes, beside wounds."""

from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

from getaway_events.effects import Whom

_MOST: Final = 200  # in any of these lists

_Text = Annotated[str, Meta(min_length=1, max_length=200)]
_Words = Annotated[tuple[_Text, ...], Meta(max_length=_MOST)]


class EffectPart(Struct, frozen=True, omit_defaults=True, kw_only=True):
    kind: str = "add"
    amount: Annotated[int, Meta(ge=-20, le=20)] = 0
    rolls: _Words = ()
    when: _Words = ()
    of: _Words = ()
    whom: Whom = "bearer"
    uses: Literal["any", "once", "once-a-round"] = "any"


class LastingEffect(EffectPart, frozen=True):
    name: _Text
    text: Annotated[str, Meta(max_length=200)] = ""
    parts: Annotated[
        tuple[EffectPart, ...], Meta(max_length=12, description="What an injury does.")
    ] = ()


class LastingImpairment(Struct, frozen=True, omit_defaults=True):
    handling: Annotated[int, Meta(ge=0, le=20, title="Handling lost")] = 0
    speed: Annotated[int, Meta(ge=0, le=99, title="Top speed lost, in per cent")] = 0
    lost: Annotated[_Words, Meta(title="Weapons and systems lost")] = ()


class Lasting(Struct, frozen=True, omit_defaults=True):
    boxes: Annotated[
        str, Meta(description="A letter for each filled box, where the rules tell kinds apart.")
    ] = ""
    conditions: Annotated[
        _Words | None, Meta(description="In place of those that its sheet and wounds give.")
    ] = None
    counters: Annotated[
        dict[_Text, Annotated[int, Meta(ge=0, le=10_000)]],
        Meta(max_length=_MOST, description="What is left of shots, Power Points and the like."),
    ] = {}
    effects: Annotated[
        tuple[LastingEffect, ...], Meta(max_length=_MOST, title="Injuries and modifiers")
    ] = ()


class LastingOfCharacter(Lasting, frozen=True):
    points: Annotated[
        Annotated[int, Meta(ge=0, le=999)] | None, Meta(title="Bennies or Edge left")
    ] = None


class LastingOfVehicle(Lasting, frozen=True):
    impairments: Annotated[
        tuple[LastingImpairment, ...], Meta(max_length=_MOST, description="The latest last.")
    ] = ()
