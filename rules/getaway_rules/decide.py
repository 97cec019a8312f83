"""Turns a game command that has been authorised into events, or refuses it as against the rules."""

from getaway_events.wire import commands
from getaway_projections.timeline import Timeline
from getaway_rules.engine.chat_commands import require_no_command
from getaway_rules.engine.offers import CANCEL, OfferIndex, is_tool
from getaway_rules.engine.randomness import Randomness
from getaway_rules.history import undo
from getaway_rules.history.amend import amend
from getaway_rules.history.undo import Events
from getaway_rules.scenario import spelling
from getaway_rules.steps import Work


def decide(
    timeline: Timeline, offers: OfferIndex, command: commands.GameCommand, randomness: Randomness
) -> Work[list[Events]]:
    """Return the events of each commit to append. `offers` are those of the timeline's head.

    Only a fix of the past makes several commits, or yields so that other tables can go on.
    """
    match command:
        case commands.Act():
            return [_act(timeline, offers, command, randomness)]
        case commands.Undo():
            return [undo.undo(timeline, randomness)]
        case commands.Redo():
            return [undo.redo(timeline)]
        case commands.Rewind():
            return [undo.rewind(timeline, command.to)]
        case commands.GrantTakeBack():
            return [undo.grant_take_back(timeline, command.seat, command.seen, randomness)]
        case commands.Amend():
            fix = yield from amend(timeline, command.at, command.offer, command.values, randomness)
            return fix.commits


def _act(
    timeline: Timeline, offers: OfferIndex, act: commands.Act, randomness: Randomness
) -> Events:
    offer = offers.find(act.offer)
    if offer is CANCEL:
        return undo.cancel(timeline, randomness)
    take = offers.engine.use if is_tool(act.offer) else offers.engine.play
    words = spelling.paragraphs(act.words, "words", commands.MAX_TEXT)
    require_no_command(words)
    real_dice = timeline.head.roster.real_dice
    return [*take(offer, act.values, randomness, words=words, real_dice=real_dice)]
