"""Turns a command of the game lane into commits' worth of events, or refuses it."""

from getaway_events.wire import commands
from getaway_projections.journal.telling import tell_rewind
from getaway_projections.timeline import Timeline
from getaway_projections.viewer import Viewer
from getaway_rules.engine.offers import CANCEL, OfferIndex, is_tool
from getaway_rules.engine.randomness import Randomness
from getaway_rules.history import undo
from getaway_rules.history.amend import amend
from getaway_rules.history.undo import Events
from getaway_rules.scenario import spelling
from getaway_rules.steps import ForbiddenError, RefusedError, StaleError, Work


def decide(
    timeline: Timeline,
    offers: OfferIndex,
    viewer: Viewer,
    command: commands.GameCommand,
    randomness: Randomness,
) -> Work[list[Events]]:
    """`offers` is that of the timeline's head. Only fixing the past pauses, or makes many commits."""
    if viewer.role == "spectator":
        raise ForbiddenError("Spectators cannot act.")
    if viewer.role != "gm" and not isinstance(command, commands.Act):
        raise ForbiddenError("Only the GM can turn time. You can ask for a take-back.")
    _check_seen(timeline, viewer, command.seen)
    if timeline.head.roster.archived:
        raise RefusedError("This encounter is archived. The GM can reopen it.")
    match command:
        case commands.Act():
            return [_act(timeline, offers, viewer, command, randomness)]
        case commands.Undo():
            return [undo.undo(timeline, randomness)]
        case commands.Redo():
            return [undo.redo(timeline)]
        case commands.Rewind():
            return [undo.rewind(timeline, command.to)]
        case commands.Amend():
            fix = yield from amend(timeline, command.at, command.offer, command.values, randomness)
            return fix.commits


def _check_seen(timeline: Timeline, viewer: Viewer, seen: int) -> None:
    if seen > timeline.head.seq:
        raise RefusedError(f"seen is {seen}, which is past the end of the log.")
    moment = timeline[timeline.head.last_rewind]
    while moment.seq > seen and moment.rewound:
        if tell_rewind(timeline, moment, moment.rewound).reaches(viewer):
            raise StaleError("The GM has rewound the game since you last saw it.")
        moment = timeline[timeline[moment.seq - 1].last_rewind]


def _act(
    timeline: Timeline,
    offers: OfferIndex,
    viewer: Viewer,
    act: commands.Act,
    randomness: Randomness,
) -> Events:
    offer = offers.find(viewer, act.offer)
    roster = timeline.head.roster
    if roster.paused and viewer.role != "gm":
        raise RefusedError("The GM has paused the game.")
    if offer is CANCEL:
        return undo.cancel(timeline, randomness)
    take = offers.engine.use if is_tool(act.offer) else offers.engine.play
    words = spelling.paragraphs(act.words, "words", commands.MAX_TEXT)
    return [*take(offer, act.values, randomness, words=words, real_dice=roster.real_dice)]
