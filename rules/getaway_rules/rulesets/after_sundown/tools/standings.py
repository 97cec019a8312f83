"""Tools that set a lead, a score, a place on a route, or whether a party is in the scene."""

from collections.abc import Iterator
from typing import Final

from getaway_events.action import Values
from getaway_events.wire.offers import Edit
from getaway_projections.game import Game
from getaway_projections.journal.telling import RULING
from getaway_rules import happen
from getaway_rules.fields import choice, number, titled
from getaway_rules.steps import Context, Offer, Rule
from getaway_rules.tools.fates import fate_tool

from ..chase.leads import CAUGHT, ELSEWHERE, ESCAPED, LEADS, NARROW, RUNNING, set_lead
from ..conditions import WIPED_OUT, contenders, lift
from ..drive.legs import CRASHED, STRANDED
from ..drive.scene import ARRIVED
from ..hiding import FOUND
from ..round.turns import set_score
from ..settings import CLOSE_QUARTERS, DRIVE, HIDE_AND_SEEK, Road, settings

_FATES: Final = {HIDE_AND_SEEK: (ESCAPED, FOUND), DRIVE: (ARRIVED, CRASHED, CAUGHT, STRANDED)}


def standing_tools(game: Game) -> Iterator[Offer]:
    kind, quarries, chasers = (
        game.scene.kind,
        contenders(game, "quarry"),
        contenders(game, "pursuer"),
    )
    if quarries and chasers and kind != HIDE_AND_SEEK:
        pair = choice("quarry", "Quarry", quarries), choice("pursuer", "Pursuer", chasers)
        lead = choice("lead", "Lead", titled(LEADS), NARROW)
        edits = (Edit("lead", "lead"),)
        yield Offer("set-lead", "Set a lead", None, _set_lead, fields=(*pair, lead), edits=edits)
    if parties := quarries + chasers:
        yield fate_tool(parties, (ELSEWHERE, *_FATES.get(kind, (ESCAPED, CAUGHT))), _rejoin)
        if kind == DRIVE:
            route = {n: place.name for n, place in enumerate(settings(game, Road).route)}
            fields = (choice("target", "Who", parties), choice("place", "Place", route))
            edits = (Edit("place", "place"),)
            yield Offer("set-place", "Put at a place", None, _set_place, fields=fields, edits=edits)
    if order := game.initiative.order:
        fields = (choice("target", "Whose", order), number("score", "Score", 1, 0, 40))
        label, edits = "Set an initiative score", (Edit("score", "score"),)
        yield Offer("set-score", label, None, _set_score, fields=fields, edits=edits)


def _set_lead(context: Context, values: Values) -> Rule[None]:
    quarry, pursuer, lead = values["quarry"], values["pursuer"], values["lead"]
    yield from set_lead(context, quarry, pursuer, lead, RULING)
    if lead == ESCAPED:
        return
    for party in (quarry, pursuer):
        if party in context.game.scene.fates:
            yield from _bring_back(context, party)


def _bring_back(context: Context, party: str, why: str = "") -> Rule[None]:
    yield from happen.fate(context.game, party, None, why)
    yield from lift(context, party, [WIPED_OUT])


def _rejoin(context: Context, party: str) -> Rule[None]:
    """Bring a party back into the scene, and restart each of its chases that had ended."""
    yield from _bring_back(context, party, RULING)
    settled = (*RUNNING, CAUGHT) if context.game.scene.kind == CLOSE_QUARTERS else RUNNING
    for (quarry, pursuer), lead in context.game.scene.leads.items():
        if party in (quarry, pursuer) and lead not in settled:
            yield from _bring_back(context, pursuer)
            yield from set_lead(context, quarry, pursuer, NARROW)


def _set_place(context: Context, values: Values) -> Rule[None]:
    yield from happen.move(context.game, values["target"], values["place"], RULING)


def _set_score(context: Context, values: Values) -> Rule[None]:
    yield set_score(values["target"], values["score"], RULING)
