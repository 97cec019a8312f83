"""Fixes of the past, in every example, with random play."""

from collections import Counter
from itertools import islice
from random import Random

import pytest

from getaway_events.action import Drawn, Thrown
from getaway_projections.viewer import GM
from getaway_rules.engine.offers import OfferIndex
from getaway_rules.history.amend import amend
from getaway_rules.steps import RefusedError
from getaway_server.catalogue import examples
from tests.support.play import Play, at_once
from tests.support.random_play import (
    correct_at_random,
    example,
    play_at_random,
    random_values,
    seeds_of,
    turn_time_at_random,
)

FIXES = 8

pytestmark = pytest.mark.parametrize("name", examples())


def played(name, seed):
    play, random = Play(example(name, seed), seed), Random(seed)
    for _ in range(40):
        moves = [correct_at_random, turn_time_at_random, play_at_random]
        random.choices(moves, [1, 1, 10 if play.offers() else 0])[0](play, random)
    return play, random


def live_seqs(play):
    return [moment.seq for moment in play.timeline.live(play.timeline.head.tip)]


def luck_in(events):
    """Each die and card, with whose it was."""
    found = Counter()
    for event in events:
        if isinstance(event, Thrown):
            found.update((event.actor, *die) for die in zip(event.sides, event.faces, strict=True))
        elif isinstance(event, Drawn):
            found[event.actor, event.lot] += 1
    return found


def test_a_fix_that_changes_nothing_plays_everything_as_it_was(name):
    for seed in seeds_of(name):
        play, random = played(name, seed)
        game, offers = play.game, play.offers()
        for _ in range(3):
            at = random.choice(live_seqs(play))
            shown = at_once(
                amend(play.timeline, at, "gm/narrate//", {"text": "Rain"}, play.randomness)
            ).preview
            assert (shown.stopped, [row for row in shown.actions[1:] if row.differs]) == (None, [])
            assert play.amend(at, "narrate", text="Rain").game == game
            assert [offer.label for offer in play.offers()] == [offer.label for offer in offers]


def random_fixes(play, random):
    """Those that are accepted. A tool may refuse what makes no sense at the chosen moment."""
    for _ in range(FIXES * 5):
        at = random.choice(live_seqs(play))
        tool = random.choice(
            [row for row in OfferIndex(play.timeline[at]).rows(GM) if row.kind == "gm"]
        )
        values = random_values(tool, random)
        try:
            fix = at_once(amend(play.timeline, at, tool.id, values, play.randomness))
        except RefusedError:
            continue
        yield fix


def test_any_fix_uses_each_actions_own_dice_or_marks_them_leaves_a_game_to_play_and_can_be_undone(
    name,
):
    for seed in seeds_of(name):
        play, random = played(name, seed)
        before, replayed = play.timeline.head.position, []
        for fix in islice(random_fixes(play, random), FIXES):
            for action, take in zip(fix.actions, fix.takes, strict=False):
                had = luck_in(event for step in action.steps for event in step.events)
                had += luck_in(event for other in fix.actions for event in other.deal)
                fresh = sum(e.fresh for e in take.events if isinstance(e, Thrown | Drawn))
                assert (luck_in(take.events) - had).total() <= fresh
            first = play.seq + 1
            for events in fix.commits:
                play.commit(events, first)
            question = play.offer_index.engine.question
            assert not question or question.ask.topic != "outdated"
            assert play.game.scene.outcome or any(offer.passes for offer in play.offers())
            assert play.undo().timeline.head.position == before
            replayed.append(len(fix.takes))
        assert len(replayed) == FIXES, "most fixes were refused"
        assert any(replayed) or len(live_seqs(play)) < 5, "no fix played anything again"
