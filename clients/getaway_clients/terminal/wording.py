"""Puts offers, odds and the state of the table into words."""

from collections.abc import Sequence
from typing import Final

from rich.text import Text

from getaway_clients.client import Client
from getaway_clients.plain import joined, styled
from getaway_events.dice import Modifier
from getaway_events.wire.http import AbilityRow, AbilityStatus
from getaway_events.wire.offers import Choice, Field, Odds, OfferRow, Preview
from getaway_events.wire.panels import BoostRow, Panels, TakeBackRow

_SUITS: Final = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
_ABILITY_HEADINGS: Final[dict[AbilityStatus, str]] = {
    "applied": "Getaway applies",
    "on-request": "Applied while switched on",
    "printed": "Already counted on the sheet",
    "table": "Left to the table",
    "unknown": "Not known to Getaway, so left to the table",
}


def card_text(card: str) -> Text:
    if (suit := card[-1]) not in _SUITS:
        return styled(card)
    return styled(card[:-1] + _SUITS[suit], "red" if suit in "HD" else "")


def percent(chance: float) -> str:
    """Return a whole percentage that never shows a certainty, by the web app's rule."""
    if 0 < chance < 0.01:
        return "<1%"
    if 0.99 < chance < 1:
        return ">99%"
    return f"{int(chance * 100 + 0.5)}%"  # halves go up, where `round` would pick the even number


def modifier_text(modifier: Modifier) -> str:
    return f"{modifier.name} {modifier.value:+}"


def odds_text(odds: Odds) -> Text:
    others = {
        "raise": odds.raised,
        "critical failure": odds.critical_failure,
        "wipe out": odds.wipe_out,
    }
    return joined(
        styled(percent(odds.success), "bold cyan"),
        *(styled(f"{what} {percent(chance)}", "dim") for what, chance in others.items() if chance),
    )


def preview_text(preview: Preview) -> Text:
    return joined(
        joined(preview.roll, *map(modifier_text, preview.modifiers), by=", "),
        joined(odds_text(preview.odds) if preview.odds else None, preview.caveat, by=", "),
        by="\n",
    )


def choice_text(choice: Choice) -> Text:
    return joined(choice.label, odds_text(choice.odds) if choice.odds else None, by="  ")


def switch_text(field: Field, *, on: bool) -> Text:
    """Return a yes-or-no field's label, with the chance that flipping it would give."""
    if field.odds is None:
        return styled(field.label)
    chance = styled(percent(field.odds.success), "bold cyan")
    return joined(field.label, joined(chance, "without" if on else "with it", by=" "), by="  ")


def boost_text(boost: BoostRow) -> Text:
    style = "green" if boost.value > 0 else "yellow" if boost.value < 0 else "cyan"
    left = f" (rounds left: {boost.rounds})" if boost.rounds else ""
    return joined(styled(boost.name, style), boost.text + left, by=": ")


def abilities_text(rows: Sequence[AbilityRow]) -> Text:
    """Return a sheet's abilities, grouped by what Getaway does with them."""
    lines = []
    for status, title in _ABILITY_HEADINGS.items():
        if own := [row for row in rows if row.status == status]:
            lines += [Text(), styled(title, "bold")]
            lines += (
                joined(row.printed, styled(row.text, "dim"), styled(row.doubt, "yellow"), by="  ")
                for row in own
            )
    return Text("\n").join(lines)


def needs_form(offer: OfferRow) -> bool:
    """Return whether an offer is final, or asks for anything but its advanced fields."""
    return bool(offer.dice or offer.confirm) or not all(field.advanced for field in offer.fields)


def offer_text(offer: OfferRow) -> Text:
    odds = offer.preview.odds if offer.preview else None
    label = styled(offer.label + "…" * needs_form(offer), "bold" * offer.usual)
    return joined(
        joined(offer.actor and styled(offer.actor, "dim"), label, by=": "),
        styled(percent(odds.success), "bold cyan") if odds else None,
        by="  ",
    )


def take_back_text(panels: Panels, request: TakeBackRow) -> Text:
    """Return whose move a take-back is, with each later action that would go too."""
    seats = panels.table.seats if panels.table else ()
    asker = next((seat.name for seat in seats if seat.id == request.seat), None)
    later = (styled(f"  and with it: {action}", "dim") for action in request.later)
    return joined(joined(asker, request.move or "no move lately", by=": "), *later, by="\n")


def seat_requests(panels: Panels) -> dict[str, str]:
    """Return the words for each request for a seat, by its id."""
    if not panels.table:
        return {}
    names = {seat.id: seat.name for seat in panels.table.seats}
    return {
        row.id: f"{names.get(row.leaving or '', 'Somebody')} asks for {names[row.seat]}'s seat, "
        f"with the number {row.code}"
        for row in panels.table.seat_requests
    }


def heading(panels: Panels) -> Text:
    you = panels.you
    roles = {"gm": "GM", "player": "no character yet", "spectator": "watching"}
    return joined(
        styled(panels.encounter.title, "bold") if panels.encounter else None,
        f"Round {panels.initiative.round}" if panels.initiative and panels.initiative.round else "",
        (", ".join(you.characters) or roles[you.role]) if you else None,
    )


def banner(table: Client) -> tuple[Text, bool]:
    """Return what the table is waiting for, and whether to show that as a warning."""
    if not table.online:
        return Text("Offline. Trying again; what you have sent is kept."), True
    if table.store_away:
        return Text("The server cannot save just now. What you have sent is kept."), True
    panels, seats = table.panels, table.panels.table
    yours = panels.you.characters if panels.you else ()
    waits = [
        styled(f"Your move: {row.actor} {row.prompt}", "bold")
        if row.actor in yours
        else f"Waiting for {row.actor or 'the GM'} {row.prompt}"
        for row in panels.waiting or ()
    ]
    notes = []
    if seats:
        notes += ["Archived"] * seats.archived + ["Paused"] * seats.paused
        notes += [f"{s.name} asks for a take-back" for s in seats.seats if s.id in seats.take_backs]
        notes += seat_requests(panels).values()
        if seats.take_back_answer:
            notes.append(f"The GM has {seats.take_back_answer} your take-back")
    winner = f" by {panels.chase.winner}" if panels.chase and panels.chase.winner else ""
    outcome = table.outcome and styled(f"The scene is over: {table.outcome}{winner}", "bold")
    return joined(*notes, outcome, *waits), bool(notes)
