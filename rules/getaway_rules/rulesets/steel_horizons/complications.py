"""Complications, which are the GM's to call (SH-19, SH-26)."""

from typing import Final

from msgspec.structs import replace

from getaway_projections.game import Game
from getaway_rules import happen
from getaway_rules.fields import text
from getaway_rules.marks import marked
from getaway_rules.steps import Ask, Context, Offer, Rule, ask
from getaway_rules.systems.savage_worlds import turns
from getaway_rules.systems.savage_worlds.dice import TraitDice
from getaway_rules.systems.savage_worlds.harm.crashes import out_of_control
from getaway_rules.systems.savage_worlds.parties import drives

PROVOKED: Final = "complication"  # a mark on a party, until the GM has been asked


def note_wild_one(
    context: Context, name: str, rolls: frozenset[str], fell: TraitDice
) -> Rule[None]:
    """Note a 1 on a driver's Wild Die. The GM is asked about it once the action is over."""
    game = context.game
    if fell.has_wild_one and game.scene.started and game.in_play(name) and drives(game, name):
        yield from happen.mark(game, game.party_of(name), PROVOKED, True)


def advance(context: Context) -> Rule[None]:
    """Take the turns one step on, unless the GM has yet to rule on a Complication."""
    party = provoked(context.game)
    return _offer_complication(context, party) if party else turns.advance(context)


def provoked(game: Game) -> str | None:
    """Return a party whose driver rolled a 1 that the GM has yet to rule on, if any."""
    waiting = marked(game, PROVOKED)
    return next(filter(waiting.__contains__, game.sides), None)


def _offer_complication(context: Context, party: str) -> Rule[None]:
    """Ask the GM whether a driver's 1 is a Complication. Passing means that it is not."""
    yield from happen.mark(context.game, party, PROVOKED, None)
    words = (text("text", "What happens", "The way ahead turns bad"),)
    options = [
        Offer("complication", f"Complication: {party} goes Out of Control", None, usual=True),
        Offer("describe", "Complication in words alone", None, fields=words),
        Offer("waive", "No Complication", None, passes=True),
    ]
    yield from _rule_on(context, party, [replace(offer, cite="SH-19") for offer in options])


def force_complication(context: Context, party: str) -> Rule[None]:
    """Ask the GM which Complication a Force causes. Passing means Out of Control."""
    words = (text("text", "What happens (with no words, it goes Out of Control)"),)
    options = [
        Offer("keep", f"{party} goes Out of Control", None, passes=True, usual=True),
        Offer("complication", "Another Complication", None, fields=words),
        Offer("waive", "No Complication", None),
    ]
    yield from _rule_on(context, party, [replace(offer, cite="SH-26") for offer in options])


def _rule_on(context: Context, party: str, offers: list[Offer]) -> Rule[None]:
    def options(game: Game) -> list[Offer]:
        return offers if game.in_play(party) else []

    if not context.game.in_play(party):
        return
    prompt = f"to rule on a Complication for {party}"
    answer = yield from ask(Ask(None, "complication", prompt, options, private=True))
    if answer.action != "waive":
        words = answer.values.get("text")
        yield happen.narrate(
            context.game, f"A Complication for {party}" + (f": {words}" if words else "")
        )
        if not words:
            yield from out_of_control(context, party)
