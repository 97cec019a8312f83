"""Bennies: who has them and who pays (SH-3). The GM's characters can draw on the GM's own."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Final

from getaway_events.cast import Character
from getaway_events.effects import Ability
from getaway_projections.game import Game, GoneError
from getaway_rules import happen
from getaway_rules.forms import as_form
from getaway_rules.memo import per_cast
from getaway_rules.steps import Ask, Context, Offer, Rule, ask

from .abilities import on_sheet, rule
from .parties import able, are_foes, running
from .sheets import CharacterSheet, is_wild_card

BENNIES: Final = "Bennies"

# Gives the offer that spends a Benny and the one that passes, as the game then is.
Offers = Callable[[Game], tuple[Offer, Offer]]


def starting(character: Character, defined: tuple[Ability, ...] = ()) -> int:
    """Return the Bennies that a sheet gives, or else the usual number with Luck and the like."""
    sheet = as_form(character.sheet, CharacterSheet)
    if sheet.bennies is not None:
        return sheet.bennies
    effects = on_sheet(sheet, defined).always
    extra = sum(e.amount for e in effects if e.kind == "number" and "bennies" in e.of)
    return max(0, extra + (3 if character.player else 2 if sheet.wild_card else 0))


def can_spend(game: Game, name: str) -> bool:
    character = game.character(name)
    return character.points > 0 or (not character.player and game.gm_points > 0)


def spend(context: Context, name: str, why: str) -> Rule[None]:
    if context.game.character(name).points:
        yield happen.gain_points(context.game, name, BENNIES, -1, why)
    else:
        yield happen.gain_points(context.game, None, BENNIES, -1, f"{why} for {name}")


@per_cast
def bonded(game: Game, name: str) -> list[str]:
    """Return those to whom somebody can give a Benny. Any of the GM's allies may be an animal."""
    to_anybody = rule(game, name, "give-bennies")
    if not (to_anybody or rule(game, name, "give-bennies-to-followers")):
        return []
    people = (other for party in running(game) for other in able(game, party) if other != name)
    allies = (other for other in people if not are_foes(game, name, other))
    return [ally for ally in allies if to_anybody or not game.characters[ally].player]


def give(context: Context, name: str, ally: str) -> Rule[None]:
    yield happen.gain_points(context.game, name, BENNIES, -1, f"given to {ally}")
    yield happen.gain_points(context.game, ally, BENNIES, 1, "a gift")


def _ask_for_a_gift(context: Context, name: str, why: str) -> Rule[None]:
    """Ask each ally who can give somebody a Benny, until one does.

    No player is asked about a masked ally, since that would tell them that it has none. The GM's
    own Bennies are a secret too, so they make no difference.
    """

    def options(giver: str, game: Game) -> list[Offer]:
        if not game.character(giver).points or name not in bonded(game, giver):
            return []
        gift = Offer("give-benny", f"Give {name} a Benny for {why}", giver)
        return [gift, Offer("decline", "Keep your Bennies", giver, passes=True, usual=True)]

    for giver in context.game.characters:
        game = context.game
        if not (game.in_play(giver) and options(giver, game)) or game.character(name).points:
            continue
        if game.is_open(name) or not game.characters[giver].player:
            private = not (game.is_open(giver) and game.is_open(name))
            prompt = f"to give {name} a Benny or not"
            question = Ask(giver, "give-benny", prompt, partial(options, giver), private)
            with suppress(GoneError):
                if (yield from ask(question)).action == "give-benny":
                    yield from give(context, giver, name)


def spent_on(
    context: Context, name: str | None, offers: Offers, prompt: str, why: str
) -> Rule[bool]:
    """Ask somebody whether to spend a Benny, if they have one, and return whether they did.

    If they have none just when most would spend one, an ally with Common Bond can give it.
    """
    if name and not context.game.character(name).points and offers(context.game)[0].usual:
        yield from _ask_for_a_gift(context, name, why)
    if name is None or not can_spend(context.game, name):
        return False

    def options(game: Game) -> tuple[Offer, ...]:
        return offers(game) if can_spend(game, name) else offers(game)[1:]

    # That the question is asked at all tells of a Benny.
    private = not (context.game.is_open(name) and context.game.character(name).points)
    spending = offers(context.game)[0].action
    answer = yield from ask(Ask(name, spending, prompt, options, private=private))
    if answer.action == spending:
        yield from spend(context, name, why)
    return answer.action == spending


def reroll(context: Context, name: str | None, offers: Offers) -> Rule[bool]:
    return spent_on(context, name, offers, "to keep the roll or reroll", "a reroll")


def _enemies(game: Game) -> list[str]:
    """Return the GM's characters who are not hidden, and are the foe of some player."""
    on_stage = [name for name in game.characters if not game.hidden(name)]
    players = [name for name in on_stage if game.characters[name].player]
    return [
        name
        for name in on_stage
        if name not in players and (not players or any(are_foes(game, name, p) for p in players))
    ]


def reward_joker(context: Context, holders: list[str]) -> Rule[None]:
    """Give a Benny to every player, or to the GM and each enemy Wild Card (SH-6)."""
    game, rewarded = context.game, []
    players = [name for name, who in game.characters.items() if who.player]
    if not set(holders).isdisjoint(players):
        rewarded = [name for name in players if not game.hidden(name)]
    elif not set(holders).isdisjoint(enemies := _enemies(game)):
        yield happen.gain_points(game, None, BENNIES, 1, "a Joker")
        rewarded = [name for name in enemies if is_wild_card(game, name)]
    for name in rewarded:
        yield happen.gain_points(game, name, BENNIES, 1, "a Joker")
