"""The long chase (AS-25 to AS-33). A quarry's round, with all of its answers, is one action."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Final

from msgspec.structs import replace

from getaway_events.action import Answered, Values
from getaway_events.event import EVERYONE
from getaway_events.scene import RoundBegan, Track
from getaway_projections.game import Game, GoneError
from getaway_rules import happen
from getaway_rules.fields import flag
from getaway_rules.marks import wipe
from getaway_rules.ruleset import SceneKind
from getaway_rules.steps import Context, Offer, Rule

from ..conditions import remaining, unhidden
from ..paces import metres
from ..pools import Test
from ..powers.switches import USED
from ..settings import OUTCOMES, Chase
from ..staging import lay
from ..teamwork import assist, assist_offers, end_help, helpers
from ..traits import ATTRIBUTES, SKILLS
from . import leads
from .leads import CAUGHT, ESCAPED, LEADS, NARROW, WIDE, is_after, pursuers, set_lead, stepped
from .stunts import ask_driver, attempt, driver_of, match_offers, stunt_offer, usual_pool, wipe_out

TRACK: Final = Track("leads", LEADS)
_PLAYED: Final = "played"  # a mark: the last round in which this quarry declared
_WITH_HELP: Final = flag("assisted", "The passengers assist first")

# The new lead of each pursuer, with its cause. Leads are collected before they are set, because a
# catch ends the chase and everybody must answer first.
Moves = dict[str, tuple[str, str]]


def stunt_test(game: Game, party: str, threshold: int | None = None) -> Test:
    """Return a party's test for a stunt, or for a match if a threshold is given."""
    if game.actor(party).side == "quarry":
        lead = NARROW if pursuers(game, party, [NARROW]) else WIDE
    else:
        lead = leads.lead_on(game, party) or NARROW
    what, traits = "match" if threshold else "stunt", usual_pool(game, party, lead)
    name = driver_of(game, party)
    return Test(name, what, traits, threshold=threshold, wipes_out=1, rival_hits=0)


def offers(game: Game) -> Iterator[Offer]:
    for quarry in _yet_to_play(game):
        test = stunt_test(game, quarry)
        name, says = test.name, f"{test.name} makes a break for it"
        rule = partial(_quarry_stunts, quarry, test)
        stunt = Offer("stunt", "Try a stunt", name, rule, usual=True, cite="AS-26", says=says)
        yield stunt_offer(game, test, stunt, ATTRIBUTES, SKILLS)
        rule, says = partial(_quarry_declines, quarry), f"{name} tries no stunt"
        yield Offer("decline", "No stunt", name, rule, passes=True, cite="AS-27", says=says)
        for party in (quarry, *pursuers(game, quarry)):
            if helpers(game, party):
                yield from assist_offers(game, party, stunt_test(game, party).traits)


def _yet_to_play(game: Game) -> list[str]:
    now = game.initiative.round
    return [quarry for quarry in leads.fleeing(game) if (game.mark(quarry, _PLAYED) or 0) != now]


def _quarry_stunts(quarry: str, test: Test, context: Context, values: Values) -> Rule[None]:
    yield from happen.mark(context.game, quarry, _PLAYED, context.game.initiative.round)
    threshold = values["threshold"]
    hits = yield from attempt(context, test.chosen(values))
    if hits < threshold:
        return (yield from _quarry_wipes_out(context, quarry))
    catches: Moves = {}
    answered: list[str] = []
    while pursuer := _next_to_answer(context.game, quarry, answered):
        with suppress(GoneError):
            lead, why = yield from _pursuer_matches(context, quarry, pursuer, threshold, hits)
            if lead == CAUGHT:
                catches[pursuer] = lead, why
            else:
                yield from _move(context, quarry, {pursuer: (lead, why)})
    yield from _move(context, quarry, catches)


def _next_to_answer(game: Game, quarry: str, answered: list[str]) -> str | None:
    """Return the next pursuer who must answer, and add it to `answered`.

    The list of pursuers is read each time, so that one who arrives in mid-round answers too.
    """
    pursuer = next((party for party in pursuers(game, quarry) if party not in answered), None)
    answered += filter(None, [pursuer])
    return pursuer


def _pursuer_matches(
    context: Context, quarry: str, pursuer: str, threshold: int, to_beat: int
) -> Rule[tuple[str, str]]:
    def options(game: Game) -> list[Offer]:
        if not is_after(game, quarry, pursuer):
            return []
        return _match_options(game, pursuer, threshold, "AS-26", f"let {quarry} escape")

    answer = yield from ask_driver(context, pursuer, "match", "to match the stunt", options)
    if answer.action == "concede":
        return ESCAPED, ""
    seen = _seen(context.game, quarry, to_beat)
    hits = yield from _attempt_as_answered(context, pursuer, answer, threshold, seen)
    if hits < threshold:
        yield from wipe_out(context, pursuer)
        return ESCAPED, ""
    return _by_hits(context.game, quarry, pursuer, to_beat, hits)


def _quarry_declines(quarry: str, context: Context, values: Values) -> Rule[None]:
    yield from happen.mark(context.game, quarry, _PLAYED, context.game.initiative.round)
    stunts: dict[str, tuple[int, int]] = {}  # the threshold and hits of each that succeeded
    answered: list[str] = []
    while pursuer := _next_to_answer(context.game, quarry, answered):
        with suppress(GoneError):
            if made := (yield from _pursuer_stunts(context, quarry, pursuer)):
                stunts[pursuer] = made
    moves: Moves = {}
    with suppress(GoneError):
        moves = yield from _quarry_matches(context, quarry, stunts)
    for pursuer in pursuers(context.game, quarry):
        moves.setdefault(pursuer, _by_speed(context.game, quarry, pursuer))
    yield from _move(context, quarry, moves)


def _pursuer_stunts(context: Context, quarry: str, pursuer: str) -> Rule[tuple[int, int] | None]:
    def options(game: Game) -> list[Offer]:
        if not is_after(game, quarry, pursuer):
            return []
        test = stunt_test(game, pursuer)
        name, says = test.name, f"{test.name} tries no stunt either"
        stunt = Offer("stunt", "Try a stunt to close in", name, usual=True, cite="AS-27")
        return [
            _with_help(game, pursuer, stunt_offer(game, test, stunt, ATTRIBUTES, SKILLS)),
            Offer(
                "decline", "No stunt: trust to speed", name, passes=True, cite="AS-30", says=says
            ),
        ]

    answer = yield from ask_driver(context, pursuer, "stunt", "to try a stunt or not", options)
    if answer.action == "decline":
        return None
    threshold = answer.values["threshold"]
    hits = yield from _attempt_as_answered(context, pursuer, answer)
    if hits >= threshold:
        return threshold, hits
    yield from wipe_out(context, pursuer)
    yield from _move(context, quarry, {pursuer: (ESCAPED, "")})
    return None


def _quarry_matches(
    context: Context, quarry: str, stunts: dict[str, tuple[int, int]]
) -> Rule[Moves]:
    """Have the quarry answer all the successful stunts with one roll, and return the new leads."""

    def standing(game: Game) -> dict[str, tuple[int, int]]:
        return {party: made for party, made in stunts.items() if is_after(game, quarry, party)}

    def options(game: Game) -> list[Offer]:
        if not standing(game):
            return []
        return _match_options(game, quarry, max(standing(game).values())[0], "AS-27", "be caught")

    answer = yield from ask_driver(context, quarry, "match", "to match the stunt", options)
    if answer.action == "concede":
        return dict.fromkeys(stunts, (CAUGHT, ""))
    threshold = max(standing(context.game).values())[0]
    seen = max(
        _seen(context.game, party, made[1]) for party, made in standing(context.game).items()
    )
    hits = yield from _attempt_as_answered(context, quarry, answer, threshold, seen)
    if hits < threshold:
        yield from _quarry_wipes_out(context, quarry)
    game = context.game
    return {
        pursuer: _by_hits(game, quarry, pursuer, hits, theirs)
        for pursuer, (_, theirs) in standing(game).items()
    }


def _match_options(game: Game, party: str, threshold: int, cite: str, price: str) -> list[Offer]:
    test = stunt_test(game, party, threshold)
    match, concede = match_offers(game, test, cite, price, ATTRIBUTES, SKILLS)
    return [_with_help(game, party, match), concede]


def _with_help(game: Game, party: str, offer: Offer) -> Offer:
    """Add a field for the passengers to assist first, since they had no earlier chance to."""
    return replace(offer, fields=(*offer.fields, _WITH_HELP)) if helpers(game, party) else offer


def _seen(game: Game, party: str, hits: int) -> int:
    """Return the hits of a party's stunt as its rivals know them: 0 if the roll was secret."""
    driver = game.driver(party) if game.has(party) else None
    return hits if driver and game.is_open(driver) else 0


def _attempt_as_answered(
    context: Context,
    party: str,
    answer: Answered,
    threshold: int | None = None,
    rival_hits: int = 0,
) -> Rule[int]:
    test = stunt_test(context.game, party, threshold).chosen(answer.values)
    test = replace(test, rival_hits=rival_hits)
    for helper in helpers(context.game, party) if answer.values.get(_WITH_HELP.name) else ():
        with suppress(GoneError):
            if helper in helpers(context.game, party):
                yield from assist(Test(helper, "help", test.traits), test.name, context, {})
    return (yield from attempt(context, test))


def _by_hits(game: Game, quarry: str, pursuer: str, mine: int, theirs: int) -> tuple[str, str]:
    return _toward(game, quarry, pursuer, mine, theirs, "has more net hits", "equal net hits")


def _by_speed(game: Game, quarry: str, pursuer: str) -> tuple[str, str]:
    speeds = metres(game, quarry), metres(game, pursuer)
    return _toward(game, quarry, pursuer, *speeds, "is faster", "equal speeds")


def _toward(
    game: Game, quarry: str, pursuer: str, mine: float, theirs: float, won: str, tied: str
) -> tuple[str, str]:
    if not is_after(game, quarry, pursuer):
        raise GoneError(pursuer)
    why = tied if mine == theirs else f"{quarry if mine > theirs else pursuer} {won}"
    return stepped(game.scene.leads[quarry, pursuer], mine, theirs), why


def _move(context: Context, quarry: str, moves: Moves) -> Rule[None]:
    for pursuer, (lead, why) in moves.items():
        if not is_after(context.game, quarry, pursuer):
            continue
        if lead == context.game.scene.leads[quarry, pursuer]:
            text = f"{quarry}'s lead on {pursuer} stays {lead} ({why})"
            yield happen.narrate(context.game, text, quarry, pursuer)
        yield from set_lead(context, quarry, pursuer, lead, why)


def _quarry_wipes_out(context: Context, quarry: str) -> Rule[None]:
    yield from wipe_out(context, quarry)
    yield from _move(context, quarry, dict.fromkeys(pursuers(context.game, quarry), (CAUGHT, "")))


def advance(context: Context) -> Rule[None]:
    if (yield from leads.pick_quarries(context, remaining(context.game, "quarry"))):
        return
    if not _yet_to_play(context.game):
        yield from end_help(context, unhidden(context.game))
        yield from wipe(context, [USED])
        yield RoundBegan(context.game.initiative.round + 1, audience=EVERYONE)


SCENE: Final = SceneKind(
    label="Long chase",
    settings=Chase,
    outcomes=OUTCOMES,
    offers=offers,
    outcome=leads.outcome,
    set_up=lambda context: lay(context, TRACK),
    judge=leads.judge,
    advance=advance,
    leads=leads.RUNNING,
    arrive=leads.arrive,
)
