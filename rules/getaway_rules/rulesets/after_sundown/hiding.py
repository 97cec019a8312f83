"""Hide and seek (AS-34 to AS-37). Neither side learns the other's roll, nor how long it has."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import Final

from msgspec.structs import replace

from getaway_events.action import Values
from getaway_events.cast import Side
from getaway_events.event import EVERYONE, GM_ONLY
from getaway_events.scene import Narrated, Track
from getaway_projections.game import Fact, Game, GoneError
from getaway_rules import fields, happen
from getaway_rules.marks import counted, wipe
from getaway_rules.ruleset import SceneKind
from getaway_rules.steps import Ask, Context, Offer, Rule, ask

from . import spans
from .chase import leads, short
from .chase.leads import ELSEWHERE, ESCAPED
from .choices import with_test
from .conditions import contenders, is_pinned, remaining, side_only
from .dice import roll, verdict
from .pools import Test
from .powers import veils
from .powers.switches import USED
from .settings import OUTCOMES, SHORT_CHASE, Chase, Search, settings
from .spans import DAY, HOUR, MINUTE, ROUND, spell_span
from .staging import follow_on, lay, show_facts

FOUND: Final = "found"
HITS: Final = "hits"  # a mark: the hits of a party's one roll, to hide or to seek
SEARCHED: Final = "searched"  # a mark: the seconds that a seeker has spent
_ALONE: Final = "alone"
_FLED: Final = "fled"
_BASE_TIMES: Final = {
    "closet": ROUND,
    "bedroom": MINUTE,
    "basement": 5 * MINUTE,
    "house": 20 * MINUTE,
    "library": HOUR,
    "mall": 5 * HOUR,
    "mountain": DAY,
    "woods": 3 * DAY,
}
_SPOT: Final = fields.choice("spot", "Where", {"together": "With the others", "apart": "Apart"})


def base_time(game: Game) -> float:
    search = settings(game, Search)
    return spans.read_span(search.base_time) if search.base_time else _BASE_TIMES[search.area]


def time_needed(game: Game, hider: str, seeker: str) -> Fraction:
    """Return the seconds that a seeker needs to find a hider. No hits count as half a hit."""
    together = [party for party in contenders(game, "quarry") if not game.mark(party, _ALONE)]
    hidden = max(
        counted(game, party, HITS) for party in (together if hider in together else [hider])
    )
    sought = counted(game, seeker, HITS)
    return Fraction(str(base_time(game))) * Fraction(2 * hidden or 1, 2 * sought or 1)


def _is_veiled(game: Game, hider: str, seeker: str) -> bool:
    """Return whether a power keeps a hider from this seeker for any length of time (AS-54)."""
    return counted(game, seeker, HITS) < veils.hits_to_find(game, hider)


def _leader(game: Game, party: str) -> str | None:
    """Return the member who rolls and chooses for a party, or None if none can."""
    return next((name for name in game.members(party) if not is_pinned(game, name)), None)


def _led(game: Game, side: Side) -> dict[str, str]:
    return {party: name for party in remaining(game, side) if (name := _leader(game, party))}


def offers(game: Game) -> Iterator[Offer]:
    hiders = _led(game, "quarry")
    exposed = {party: name for party, name in hiders.items() if game.mark(party, HITS) is None}
    for party, name in exposed.items():
        test = Test(
            name, "hiding place", ("intuition", "stealth"), audience=side_only(game, "quarry")
        )
        spot, rule = (_SPOT,) if len(hiders) > 1 else (), partial(_hide, party, test)
        says = f"{name} hides"
        hide = Offer("hide", "Hide", name, rule, fields=spot, usual=True, cite="AS-35", says=says)
        yield with_test(game, test, hide)
        rule, says = partial(_crouch, party), f"{name} makes no effort to hide"
        yield Offer("decline", "Make no effort", name, rule, passes=True, cite="AS-36", says=says)
    for party, name in () if exposed else _led(game, "pursuer").items():
        yield _seek_offer(game, party, name)
        rule, says = partial(_give_up, party), f"{name} gives up the search"
        give_up = Offer("concede", "Give up", name, rule, passes=True, cite="AS-37", says=says)
        yield replace(give_up, confirm=f"This takes {party} out of the scene.")


def _hide(party: str, test: Test, context: Context, values: Values) -> Rule[None]:
    alone = values.get("spot") == "apart"
    if alone:
        yield Narrated(f"{test.name} keeps apart from the others", audience=test.audience)
    yield from happen.mark(context.game, party, _ALONE, alone)
    yield from happen.mark(context.game, party, HITS, 0)
    hits = yield from roll(context, test.chosen(values))
    yield from happen.mark(context.game, party, HITS, hits)


def _crouch(party: str, context: Context, values: Values) -> Rule[None]:
    yield from happen.mark(context.game, party, HITS, 0)


def _give_up(party: str, context: Context, values: Values) -> Rule[None]:
    yield from happen.fate(context.game, party, "gave-up")


def _seek_offer(game: Game, party: str, name: str) -> Offer:
    test = Test(name, "search", ("intuition", "perception"), audience=side_only(game, "pursuer"))
    time, unit = spans.in_whole_units(base_time(game))
    again = game.mark(party, HITS) is not None
    offer = Offer(
        "seek",
        "Search on" if again else "Search",
        name,
        partial(_seek, party, test),
        fields=(
            fields.number("time", "For", time, 1, spans.MOST),
            fields.choice("unit", "Unit", fields.titled(spans.UNITS), unit),
        ),
        usual=True,
        cite="AS-36" if again else "AS-35",
        says=f"{name} {'keeps' if again else 'starts'} searching",
    )
    return offer if again else with_test(game, test, offer)


def _seek(seeker: str, test: Test, context: Context, values: Values) -> Rule[None]:
    name, time = test.name, values["time"] * spans.UNITS[values["unit"]]
    yield Narrated(f"{name} gives it {spell_span(time)}", audience=test.audience)
    if context.game.mark(seeker, HITS) is None:
        hits = yield from roll(context, test.chosen(values))
        yield from happen.mark(context.game, seeker, HITS, hits)
        yield from show_facts(context, _clocks(context.game))  # before the hiders are asked
    for hider in _led(context.game, "quarry"):
        with suppress(GoneError):
            yield from _hold_nerve(context, hider, seeker)
    searched = counted(context.game, seeker, SEARCHED) + time
    yield from happen.mark(context.game, seeker, SEARCHED, searched)
    if not (hiders := remaining(game := context.game, "quarry")):
        return
    reached = (hider for hider in hiders if searched >= time_needed(game, hider, seeker))
    found = [hider for hider in reached if not _is_veiled(game, hider, seeker)]
    yield verdict(game, test, f"finds {', '.join(found) or 'nobody'}", bool(found))
    for hider in found:
        yield from veils.give_away(context, hider)
        yield from happen.fate(context.game, hider, FOUND)
    yield from wipe(context, [USED])


def _hold_nerve(context: Context, hider: str, seeker: str) -> Rule[None]:
    """Ask a hider whether to stay, run or sneak out, just before a search ends."""
    if (name := _led(context.game, "quarry").get(hider)) is None:
        return
    test = Test(name, "sneak", ("agility", "stealth"), audience=side_only(context.game, "quarry"))

    def options(game: Game) -> list[Offer]:
        says = f"{name} breaks cover and runs"
        return [
            Offer("keep", "Stay hidden", name, passes=True, usual=True, cite="AS-37"),
            with_test(game, test, Offer("sneak", "Sneak out", name, cite="AS-37")),
            Offer("run", "Run for it", name, cite="AS-37", says=says),
        ]

    answer = yield from ask(Ask(name, "stay", "to stay, run or sneak out", options, private=True))
    if answer.action == "keep":
        return
    unseen = False
    if answer.action == "sneak":
        hits = yield from roll(context, test.chosen(answer.values))
        unseen = hits >= (needed := counted(context.game, seeker, HITS))
        yield Narrated(f"The sneak's threshold is {needed}, the seeker's hits", audience=GM_ONLY)
        yield verdict(context.game, test, "away unseen" if unseen else "spotted", unseen)
    if not unseen:
        yield from veils.give_away(context, hider)
    yield from happen.fate(context.game, hider, ESCAPED if unseen else _FLED)


def judge(context: Context) -> Rule[None]:
    if context.game.scene.started and not _led(context.game, "pursuer"):
        for hider in remaining(context.game, "quarry"):
            yield from happen.fate(context.game, hider, ESCAPED)
    yield from show_facts(context, _clocks(context.game))


def _clocks(game: Game) -> dict[str, Fact]:
    base = base_time(game)
    area = settings(game, Search).area.capitalize()
    clocks = {f"{area}: base time": Fact(spell_span(base), base, EVERYONE)}
    for seeker in contenders(game, "pursuer"):
        if game.mark(seeker, HITS) is None:
            continue
        if searched := counted(game, seeker, SEARCHED):
            fact = Fact(spell_span(searched), searched, side_only(game, "pursuer"))
            clocks[f"{seeker} has searched"] = fact
        for hider in contenders(game, "quarry"):
            needed = float(time_needed(game, hider, seeker))
            fact = Fact(spell_span(needed), needed, GM_ONLY)
            veiled = Fact("More hits, to see through Veil", None, GM_ONLY)
            label = f"{seeker} needs, to find {hider}"
            clocks[label] = veiled if _is_veiled(game, hider, seeker) else fact
    return clocks


def _runners(game: Game) -> list[str]:
    return [party for party in contenders(game, "quarry") if game.scene.fates.get(party) == _FLED]


def outcome(game: Game) -> str | None:
    return None if _runners(game) else leads.outcome(game, FOUND)


def advance(context: Context) -> Rule[None]:
    """Start a short chase once a hider runs. Those who are still hidden sit it out."""
    game = context.game
    if runners := _runners(game):
        out = {party: fate for party, fate in game.scene.fates.items() if party not in runners}
        out |= dict.fromkeys(remaining(game, "quarry"), ELSEWHERE)
        yield from follow_on(
            context, SHORT_CHASE, settings(game, Chase), short.SCENE.set_up, {}, out
        )


SCENE: Final = SceneKind(
    label="Hide and seek",
    settings=Search,
    outcomes=OUTCOMES,
    offers=offers,
    outcome=outcome,
    set_up=lambda context: lay(context, Track("clock")),
    judge=judge,
    advance=advance,
    secret_sides=True,
)
