"""Stunts and matches: their thresholds (AS-2), their pools (AS-31), their dice."""

from collections.abc import Callable
from functools import partial
from typing import Final

from msgspec.structs import replace

from getaway_events.action import Answered
from getaway_events.dice import StuntAttempted
from getaway_projections.game import Game, GoneError
from getaway_rules import happen
from getaway_rules.fields import choice
from getaway_rules.steps import Ask, Context, Offer, Rule, ask

from ..abilities import best
from ..choices import with_test
from ..conditions import FALLEN, WIPED_OUT
from ..dice import roll, verdict
from ..pools import Test, eased
from ..powers.offers import play_if_activation, with_powers
from .leads import WIDE

GRADES: Final = (
    "Not Awesome",
    "Pedestrian",
    "Professional",
    "Hard",
    "Extreme",
    "Crazy Extreme",
    "Super Human",
)
THRESHOLDS: Final = range(1, len(GRADES))
DRIVING: Final = ("intuition", "drive")

_THRESHOLD_FIELD: Final = choice(
    "threshold", "Threshold", {n: f"{n}: {GRADES[n]}" for n in THRESHOLDS}
)


def grade(threshold: int) -> str:
    return GRADES[min(threshold, len(GRADES) - 1)]


def driver_of(game: Game, party: str) -> str:
    if (driver := game.driver(party)) is None:
        raise GoneError(party)
    return driver


def usual_pool(game: Game, party: str, lead: str | None) -> tuple[str, str]:
    if lead == WIDE:
        return "intuition", "stealth"
    if party in game.vehicles:
        return DRIVING
    return best(game, party, "agility", "strength"), "athletics"


def stunt_offer(
    game: Game, test: Test, offer: Offer, attributes: tuple[str, ...], skills: tuple[str, ...]
) -> Offer:
    """Return the offer with a choice of threshold, and the odds of each."""
    with_field = replace(offer, fields=(*offer.fields, _THRESHOLD_FIELD), weighed=("threshold",))
    return with_test(game, test, with_field, attributes, skills)


def match_offers(
    game: Game,
    test: Test,
    cite: str,
    price: str,
    attributes: tuple[str, ...] = (),
    skills: tuple[str, ...] = (),
) -> list[Offer]:
    """Return the offers to match and to concede. `price` says what conceding costs."""
    name, threshold = test.name, test.threshold or 0
    label = f"Match the stunt at {threshold}, {grade(threshold)}"
    match = Offer("match", label, name, usual=True, cite=cite)
    says = f"{name} does not try to match the stunt"
    concede = Offer("concede", f"Concede: {price}", name, passes=True, cite=cite, says=says)
    return [with_test(game, test, match, attributes, skills), concede]


def ask_driver(
    context: Context, party: str, topic: str, prompt: str, options: Callable[[Game], list[Offer]]
) -> Rule[Answered]:
    """Ask a party's driver, who can use powers first. If the driver changes, ask the new one."""

    def while_driving(driver: str, game: Game) -> list[Offer]:
        return with_powers(driver, options, game) if game.driver(party) == driver else []

    while True:
        driver = driver_of(context.game, party)
        try:
            answer = yield from ask(Ask(driver, topic, prompt, partial(while_driving, driver)))
            if not (yield from play_if_activation(context, answer)):
                return answer
        except GoneError:
            if driver_of(context.game, party) == driver:
                raise


def attempt(context: Context, test: Test) -> Rule[int]:
    """Roll a stunt or a match, announce whether it succeeded, and return the hits.

    Where a power lowers the threshold, the difference counts as hits (AS-53).
    """
    name, threshold = test.name, test.threshold or 0
    seen = context.game.seeing(name)
    yield StuntAttempted(name, threshold, grade(threshold), test.what == "match", audience=seen)
    own = eased(context.game, test)
    hits = (yield from roll(context, own)) + threshold - own.needed
    made = hits >= threshold
    yield verdict(context.game, test, "a success" if made else "a failure", made)
    return hits


def wipe_out(context: Context, party: str) -> Rule[None]:
    yield from happen.condition(context.game, party, WIPED_OUT, on=True)
    if party in context.game.characters:
        yield from happen.condition(context.game, party, FALLEN, on=True)
