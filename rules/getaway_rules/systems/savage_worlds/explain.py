"""Says which of the names on a sheet Getaway applies, and which it leaves to the table."""

import difflib
from collections.abc import Iterable, Iterator
from typing import Final

from getaway_events.effects import Effect
from getaway_events.wire.http import AbilityRow, AbilityStatus
from getaway_projections.game import Game
from getaway_rules.effects.abilities import Listed
from getaway_rules.effects.vocabulary import squash

from .abilities import on_sheet
from .catalogue import catalogue
from .powers.definitions import all_powers
from .powers.known import meant_by
from .sheets import CharacterSheet, person
from .traits import TRAITS, title
from .vocabulary import roll_word

_MOST_SEARCHES: Final = 20  # for near misses on one sheet, since each takes a millisecond


def explain(game: Game, name: str) -> Iterator[AbilityRow]:
    sheet = person(game, name)
    known = [ability.name for ability in catalogue(game.abilities).abilities.values()]
    searches = iter(range(_MOST_SEARCHES))

    def near_miss(printed: str, among: Iterable[str]) -> str:
        return "" if next(searches, None) is None else _near_miss(printed, among)

    for listed in on_sheet(sheet, game.abilities).listed:
        printed, ability = listed.printed, listed.ability
        if ability is None:
            doubt = near_miss(printed, known)
            yield AbilityRow(printed=printed, name=printed, status="unknown", doubt=doubt)
        elif listed.replaced_by:
            text = f"{listed.replaced_by} includes it."
            yield AbilityRow(printed=printed, name=ability.name, status="printed", text=text)
        else:
            yield AbilityRow(
                printed=printed,
                name=ability.name,
                status=_status(sheet, listed),
                text=ability.text,
                doubt=_unmatched_subject(sheet, listed),
            )
    for power in sheet.powers:
        if meant := meant_by(game, power):
            text = " ".join(f"{each.name}: {each.form.text}." for each in meant if each.form.text)
            yield AbilityRow(printed=power, name=power, status="applied", text=text)
        else:
            doubt = near_miss(power, (each.name for each in all_powers(game).values()))
            text = "Casting it rolls and spends its points."
            yield AbilityRow(printed=power, name=power, status="table", text=text, doubt=doubt)
    for skill in (trait for trait in sheet.traits if trait not in TRAITS):
        if doubt := near_miss(skill, map(title, TRAITS)):
            text = "A skill of its own."
            yield AbilityRow(printed=skill, name=skill, status="unknown", text=text, doubt=doubt)


def _near_miss(printed: str, known: Iterable[str]) -> str:
    spelled = {squash(name): name for name in known}
    if (bare := squash(printed.partition("(")[0])) in spelled:  # as in "Language (English)"
        return ""
    near = difflib.get_close_matches(bare, spelled, 2, 0.84)
    quoted = " or ".join(f'"{spelled[each]}"' for each in sorted(near))
    return f"Did you mean {quoted}?" if near else ""


def _status(sheet: CharacterSheet, listed: Listed) -> AbilityStatus:
    effects = listed.effects(roll_word)
    if not effects or (listed.needs_subject and not listed.subject):
        return "table"
    if listed.is_on_request:
        return "on-request"
    return "printed" if all(_is_printed(sheet, effect) for effect in effects) else "applied"


def _is_printed(sheet: CharacterSheet, effect: Effect) -> bool:
    """Return whether the sheet gives every number that the effect would otherwise add to."""
    if not effect.printed:
        return False
    if effect.kind == "number":
        return all(getattr(sheet, number.replace("-", "_"), 0) is not None for number in effect.of)
    dice = {roll_word(trait): sheet.die(trait) for trait in sheet.traits}
    own = [dice[roll] for roll in effect.rolls if roll in dice]
    return bool(own) and all(die.bonus for die in own)


def _unmatched_subject(sheet: CharacterSheet, listed: Listed) -> str:
    if not listed.needs_subject:
        return ""
    if not listed.subject:
        return "It does nothing until brackets after its name say what it is for."
    effects = listed.effects(roll_word)
    if any(fact.startswith("with-") for effect in effects for fact in effect.when):
        called = {name for weapon in sheet.weapons for name in weapon.called}
        is_there = called.issuperset(map(squash, listed.subject.split(", ")))
        return "" if is_there else f'No weapon on the sheet is called "{listed.subject}".'
    rolls = {roll for effect in effects for roll in effect.rolls if roll.startswith("skill-")}
    is_there = rolls <= set(map(roll_word, sheet.traits))
    return "" if is_there else f'No skill on the sheet is called "{listed.subject}".'
