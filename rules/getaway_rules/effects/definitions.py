"""Reads abilities as a catalogue file or a scenario's `[[abilities]]` defines them."""

import re
from collections.abc import Sequence
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from getaway_events.effects import Ability, Effect, Whom
from getaway_rules.forms import read_form
from getaway_rules.scenario import spelling
from getaway_rules.scenario.faults import Faults
from getaway_rules.scenario.spelling import FaultError

from .vocabulary import ON_REQUEST, OPEN_ENDED, SKILL, SUBJECT, Vocabulary, squash

_Name = Annotated[str, Meta(min_length=1, max_length=80)]
_Words = Annotated[tuple[_Name, ...], Meta(max_length=12)]


class EffectForm(Struct, frozen=True):
    kind: str = "add"
    amount: Annotated[int, Meta(ge=-20, le=20)] = 0
    rolls: _Words = ()
    when: _Words = ()
    of: _Words = ()
    whom: Whom = "bearer"
    otherwise: Annotated[int, Meta(ge=0, le=20)] = 0
    printed: bool = False
    uses: Literal["any", "once-a-round"] = "any"


_Effects = Annotated[tuple[EffectForm, ...], Meta(max_length=12)]


class AbilityForm(Struct, frozen=True):
    name: _Name
    also: _Words = ()
    replaces: _Words = ()
    effects: _Effects = ()
    major: _Effects = ()
    text: Annotated[str, Meta(max_length=200)] = ""


def read_ability(typed: object, vocabulary: Vocabulary, place: str) -> Ability:
    """Return the ability, or raise `FaultError` with the faults of all of its effects."""
    form, faults = read_form(typed, AbilityForm, place), Faults()
    if not squash(form.name):
        faults.add(FaultError(f"{place}.name", "a name needs a letter or a digit"))

    def effects(key: str, forms: Sequence[EffectForm]) -> tuple[Effect, ...]:
        read = (
            faults.attempt(read_effect, form.name, each, vocabulary, f"{place}.{key}[{n}]")
            for n, each in enumerate(forms)
        )
        return tuple(filter(None, read))

    ability = Ability(
        name=form.name,
        also=form.also,
        replaces=form.replaces,
        effects=effects("effects", form.effects),
        major=effects("major", form.major),
        text=form.text,
    )
    faults.raise_any()
    return ability


def write_ability(ability: Ability) -> dict[str, Any]:
    """Return an ability as a scenario file has it."""
    written: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(ability))
    for effect in (*written.get("effects", ()), *written.get("major", ())):
        del effect["name"]
    return written


def read_effect(name: str, form: EffectForm, vocabulary: Vocabulary, place: str) -> Effect:
    """Return an effect in the vocabulary's spelling, or raise `FaultError` if it cannot apply."""
    kind = spelling.one_of(form.kind, list(vocabulary.kinds), f"{place}.kind", "a kind of effect")
    rolls, facts = list(vocabulary.rolls), [*vocabulary.rolls, *vocabulary.facts, ON_REQUEST]
    effect = Effect(
        name=name,
        kind=kind,
        amount=form.amount,
        rolls=tuple(_word(word, rolls, f"{place}.rolls", "a kind of roll") for word in form.rolls),
        when=tuple(_fact(word, facts, f"{place}.when") for word in form.when),
        of=tuple(spelling.one_of(word, vocabulary.kinds[kind], f"{place}.of") for word in form.of),
        whom=form.whom,
        otherwise=form.otherwise,
        printed=form.printed,
        uses=form.uses,
    )
    if fault := vocabulary.vet(effect):
        raise FaultError(place, fault)
    return effect


def _fact(typed: str, known: Sequence[str], place: str) -> str:
    if negated := re.match(r"not[- _]+(.+)", typed, re.IGNORECASE):
        return f"not-{_word(negated[1], known, place, 'a known fact')}"
    return _word(typed, known, place, "a known fact")


def _word(typed: str, known: Sequence[str], place: str, what: str) -> str:
    head, *tail = re.split(r"[- _]+", typed, maxsplit=1)
    if typed == SUBJECT:
        return typed
    if tail and (prefix := f"{head.casefold()}-") in OPEN_ENDED:
        core_skill = spelling.find(tail[0], known) if prefix == SKILL else None
        return core_skill or prefix + (SUBJECT if tail[0] == SUBJECT else squash(tail[0]))
    return spelling.one_of(typed, known, place, what)
