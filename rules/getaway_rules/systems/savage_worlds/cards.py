"""The Action Deck (SH-5 to SH-7). It has no order: each card is drawn from those that are left."""

from collections.abc import Sequence
from itertools import filterfalse
from typing import Final

from getaway_events.event import EVERYONE
from getaway_events.scene import InitiativeSet
from getaway_projections.game import Game
from getaway_projections.journal.sentences import spell_card
from getaway_rules import happen
from getaway_rules.effects.lifetime import remove_everywhere
from getaway_rules.marks import listed
from getaway_rules.memo import per_cast
from getaway_rules.scenario.spelling import plain
from getaway_rules.steps import Context, Rule, draw

from . import bennies
from .abilities import followers, rule
from .powers import points
from .setting import is_fight, switches
from .sheets import is_wild_card, person

JOKER: Final = "Joker"
UNTIL_A_JOKER: Final = "until-a-joker"  # the sort of an effect that ends when a Joker is dealt
_FACES: Final = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
CARDS: Final = (*(face + suit for face in _FACES for suit in "CDHS"), JOKER)  # lowest first
RANK: Final = {card: rank for rank, card in enumerate(CARDS)}
_HIGHEST_FIVE: Final = RANK["5S"]

# Those who share a card: ("vehicle", "Coupe"), ("group", "guards") or ("alone", "Courier").
Hand = tuple[str, str]


@per_cast
def hand_of(game: Game, name: str) -> Hand:
    by_vehicle = switches(game).card_per_vehicle and not is_fight(game)
    if name in game.vehicles:
        return ("vehicle" if by_vehicle else "alone", name)
    ride = game.ride(name)
    if by_vehicle and ride and ride.side == game.characters[name].side:
        return "vehicle", ride.name
    group = plain(person(game, name).group or game.characters[name].group)
    return ("group", group) if group and not is_wild_card(game, name) else ("alone", name)


def card_of(game: Game, name: str) -> str | None:
    slot = game.initiative.slots.get(name)
    return slot.card if slot else None


def sharing(game: Game, name: str) -> list[str]:
    """Return somebody, and those who act on the same card."""
    hand, card = hand_of(game, name), card_of(game, name)
    mates = (n for n in game.initiative.slots if n != name and card_of(game, n) == card)
    return [name, *(mate for mate in mates if hand_of(game, mate) == hand)]


def has_joker(game: Game, name: str) -> bool:
    """Return whether somebody was dealt a Joker this round. One that is held over gives nothing."""
    return card_of(game, name) == JOKER and game.mark(name, JOKER) == game.initiative.round


def has_low_card(game: Game, name: str) -> bool:
    """Return whether somebody's card is a 5 or lower."""
    card = card_of(game, name)
    return card is not None and RANK[card] <= _HIGHEST_FIVE


def in_hand(game: Game) -> list[str]:
    held = {(hand_of(game, name), slot.card) for name, slot in game.initiative.slots.items()}
    return sorted(card for _, card in held if card)


def _deck_without(cards: Sequence[str]) -> list[str]:
    return [*filterfalse(set(cards).__contains__, CARDS[:-1])] + [JOKER] * (2 - cards.count(JOKER))


def shuffle(context: Context, why: str, kept: Sequence[str] = ()) -> Rule[None]:
    """Put the discards back into the deck, except for the `kept` cards."""
    yield happen.narrate(context.game, f"The deck is shuffled: {why}")
    yield from happen.mark(context.game, "", "dealt", (*in_hand(context.game), *kept))


def shuffle_after_joker(context: Context) -> Rule[None]:
    if context.game.mark("", JOKER):
        yield from happen.mark(context.game, "", JOKER, None)
        yield from shuffle(context, "a Joker was dealt")


def take_out(context: Context, card: str) -> Rule[None]:
    yield from happen.mark(context.game, "", "dealt", (*listed(context.game, "", "dealt"), card))
    if card == JOKER:
        yield from happen.mark(context.game, "", JOKER, True)
        yield from remove_everywhere(context, lambda effect: UNTIL_A_JOKER in effect.of)


def draw_card(context: Context, name: str, drawn: Sequence[str] = ()) -> Rule[str]:
    """Draw one card from those that are left. `drawn` are already in the same hand."""
    if not _deck_without(listed(context.game, "", "dealt")):
        yield from shuffle(context, "it has run out", drawn)
    # With more than 54 hands in play, a second deck is opened.
    card = yield from draw(name, _deck_without(listed(context.game, "", "dealt")) or CARDS)
    yield from take_out(context, card)
    return card


def _draw_with_edges(context: Context, name: str) -> Rule[str]:
    """Draw somebody's Action Card. Quick comes after Level Headed's or Hesitant's choice (SH-7)."""
    rules = ("best-card", "worst-card", "redraw-low-card")
    _, worst, quick = edges = [rule(context.game, name, which) for which in rules]
    drawn: list[str] = []
    for _ in range(max([1, *(edge.amount for edge in edges[:2] if edge)])):
        drawn.append((yield from draw_card(context, name, drawn)))
    card = (min if worst and JOKER not in drawn else max)(drawn, key=RANK.__getitem__)
    while quick and RANK[card] <= _HIGHEST_FIVE and len(drawn) < len(CARDS):
        drawn.append(card := (yield from draw_card(context, name, drawn)))
    if len(drawn) > 1:
        causes = ", ".join(edge.name for edge in edges if edge)
        text = f"{name} draws {', then '.join(map(spell_card, drawn))} ({causes})"
        yield happen.confide(context.game, text, name)
    return card


def hand_over(context: Context, names: Sequence[str], card: str, why: str = "") -> Rule[None]:
    for name in names:
        shared = hand_of(context.game, name)[0] == "group"
        yield InitiativeSet(name, RANK[card], card=card, shared=shared, audience=EVERYONE, why=why)
        if card == JOKER:
            yield from happen.mark(context.game, name, JOKER, context.game.initiative.round)


def give(context: Context, names: list[str], card: str, why: str = "") -> Rule[None]:
    """Hand over a card that is new this round, with the Bennies that a Joker brings."""
    yield from hand_over(context, names, card, why)
    if card == JOKER:
        yield from bennies.reward_joker(context, names)
        for name in names:
            yield from points.surge(context, name)


def deal(context: Context, names: Sequence[str]) -> Rule[None]:
    """Deal to each hand, with its first member's Edges. A latecomer shares the hand's card."""
    game = context.game
    slots = game.initiative.slots
    held = {hand_of(game, n): slot.card for n, slot in slots.items() if slot.status != "holding"}
    hands: dict[Hand, list[str]] = {}
    for name in names:
        hands.setdefault(hand_of(game, name), []).append(name)
    for hand, members in hands.items():
        if card := held.get(hand):
            yield from hand_over(context, members, card)
        else:
            yield from give(context, members, (yield from _draw_with_edges(context, members[0])))


def deal_spare_cards(context: Context) -> Rule[None]:
    """Draw each Tactician's spare cards. Each replaces the lowest follower's, if it is better."""
    for leader in context.game.initiative.order:
        edge = rule(context.game, leader, "spare-cards")
        for _ in range(max(edge.amount, 1) if edge else 0):
            game = context.game
            waiting = game.initiative.having("waiting")
            led = [name for name in followers(game, leader) if name in waiting]
            if not (edge and led):
                break
            lowest = min(led, key=lambda name: game.initiative.slots[name].rank)
            card = yield from draw_card(context, leader)
            yield happen.confide(game, f"{leader} draws {spell_card(card)} ({edge.name})", leader)
            if RANK[card] > game.initiative.slots[lowest].rank:
                yield from give(context, sharing(game, lowest), card)


def buy_card(context: Context, name: str) -> Rule[None]:
    """Spend a Benny on another card, and keep the better one."""
    yield from bennies.spend(context, name, "another Action Card")
    card = yield from draw_card(context, name)
    if RANK[card] > context.game.initiative.slots[name].rank:
        yield from give(context, sharing(context.game, name), card)
    else:
        text = f"{name} draws {spell_card(card)}, and keeps the old card"
        yield happen.narrate(context.game, text, name)
