"""Builds the row that shows an offer, with the odds that its viewer is able to work out."""

from collections.abc import Callable
from functools import partial
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from getaway_events.action import Values
from getaway_events.wire.http import FormOdds
from getaway_events.wire.offers import Choice, Field, OfferRow, Preview
from getaway_rules.steps import Knows, Offer, Throw, all_knowing

_FEW_CHOICES: Final = range(3, 7)
_MOST_EXTRA_CHOICES: Final = 6  # in a field that the offer does not ask to have weighed


class CachedRow(Struct, frozen=True):
    """A row, with its inputs: whether the viewer knew each actor that its previews asked about.

    Viewers who know the same about those actors share the row, since odds are most of its cost.
    """

    row: OfferRow
    known: dict[str, bool]

    def suits(self, knows: Knows) -> bool:
        return not self.known or all(knows(name) == known for name, known in self.known.items())


def draw_row(
    offer_id: str, offer: Offer, throw: Throw | None, knows: Knows, *, brief: bool = False
) -> CachedRow:
    """Return the row of a move. A `brief` one has only the odds that its buttons show."""
    known: dict[str, bool] = {}
    if offer.preview is None:
        return CachedRow(_row(offer_id, offer, offer.fields, None, throw), known)
    look, defaults = partial(offer.preview, partial(_record_answer, knows, known)), offer.defaults
    fields, preview = [*offer.fields], look(defaults)
    for at, field in enumerate(fields):
        if field.name not in offer.weighed:
            continue
        if brief and not _has_buttons(offer, field):
            fields[at] = replace(field, odds_on_request=True)
        else:
            fields[at] = _weighed(field, look, defaults, preview)
    return CachedRow(_row(offer_id, offer, tuple(fields), preview, throw), known)


def draw_tool_row(offer_id: str, tool: Offer) -> OfferRow:
    row = draw_row(offer_id, tool, None, all_knowing).row
    return replace(row, kind="gm")


def _has_buttons(offer: Offer, field: Field) -> bool:
    """Return whether a page gives the field's values buttons of their own, beside the offer's."""
    is_few = offer.usual and not field.advanced and len(field.choices) in _FEW_CHOICES
    return is_few or field.shortcut


def _row(
    offer_id: str,
    offer: Offer,
    fields: tuple[Field, ...],
    preview: Preview | None,
    throw: Throw | None,
) -> OfferRow:
    return OfferRow(
        id=offer_id,
        action=offer.action,
        label=offer.label,
        actor=offer.actor,
        kind="play",
        passes=offer.passes,
        usual=offer.usual,
        confirm=offer.confirm,
        rule=offer.cite,
        fields=fields,
        preview=preview,
        dice=throw.sides if throw else (),
        purpose=throw.purpose if throw else None,
        edits=offer.edits,
    )


def weigh_form(offer: Offer, knows: Knows, values: Values) -> FormOdds:
    """Return the offer's preview for these values, and the odds of changing any one of them.

    A row is drawn after every command, so it weighs only the fields that matter at the defaults.
    This also weighs each other short field that changes the odds, such as Wild Attack once a
    knife is chosen.
    """
    if offer.preview is None:
        return FormOdds(None, offer.fields)
    look = partial(offer.preview, knows)
    preview = look(values)
    present = preview.odds if preview else None

    def with_odds(field: Field) -> Field:
        if field.name in offer.weighed:
            return _weighed(field, look, values, preview)
        if len(field.choices) > _MOST_EXTRA_CHOICES:
            return field
        weighed = _weighed(field, look, values, preview)
        odds = [weighed.odds] if field.type == "bool" else [c.odds for c in weighed.choices]
        return field if all(each == present for each in odds) else weighed

    return FormOdds(preview, tuple(map(with_odds, offer.fields)))


def _record_answer(knows: Knows, known: dict[str, bool], name: str) -> bool:
    if name not in known:
        known[name] = knows(name)
    return known[name]


def _weighed(
    field: Field, look: Callable[[Values], Preview | None], values: Values, present: Preview | None
) -> Field:
    """Return the field with the odds of each value. `present` is the preview of `values`."""
    if field.type == "bool":
        changed = look(values | {field.name: not values[field.name]})
        return replace(field, odds=changed.odds if changed else None)
    choices = []
    for choice in field.choices:
        is_chosen = choice.value == values[field.name]
        preview = present if is_chosen else look(values | {field.name: choice.value})
        choices.append(Choice(choice.value, choice.label, preview.odds if preview else None))
    return replace(field, choices=tuple(choices))
