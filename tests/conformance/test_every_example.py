"""What every ruleset must hold to, tried on all of its examples with random play.

GETAWAY_SEEDS=1000 makes a long run of it.
"""

from random import Random

import msgspec
import pytest

from getaway_projections.journal.pages import lines
from getaway_projections.timeline import Timeline
from getaway_projections.viewer import GM, SPECTATOR
from getaway_rules.engine.engine import Engine
from getaway_rules.engine.randomness import FairDice
from getaway_rules.scenario.loader import open_encounter
from getaway_rules.scenario.saving import scenario_of
from getaway_server.catalogue import examples
from getaway_server.views.screen import Screen, SharedPanels, panels_at
from tests.support.play import Play, player
from tests.support.random_play import (
    SEEDS,
    check_offers,
    correct_at_random,
    example,
    play_at_random,
    turn_time_at_random,
)
from tests.support.secrets import SECRET, with_secrets

MOVES = 80

pytestmark = pytest.mark.parametrize("name", examples())


def players(play):
    return [player(name) for name, who in play.game.characters.items() if who.player]


def check_playing(play, offer, dice):
    """Tries the offer with its defaults, and leaves the game as it is."""
    chosen, *rest = play.offer_index.engine.play(offer, {}, dice)
    assert (chosen.actor, chosen.action, chosen.key) == (offer.actor, offer.action, offer.key)
    before = play.timeline.head.position
    after = Engine(before.after([chosen, *rest]), play.offer_index.cache)
    assert after.position != before, f"{offer.action} changes nothing"
    assert not after.question or after.question.ask.topic != "outdated", offer.action
    assert after.game.scene.outcome or any(each.passes for each in after.plays), offer.action


def test_every_offer_is_accepted_and_none_leads_to_a_dead_end(name):
    for seed in SEEDS:
        play, random = Play(example(name, seed), seed), Random(seed)
        for _ in range(MOVES):
            check_offers(play)
            for offer in play.offer_index.plays.values():
                check_playing(play, offer, FairDice(random))
            if play.game.scene.outcome:
                break
            play_at_random(play, random)


def test_corrections_and_rewinds_leave_no_dead_end_and_the_log_rebuilds_every_moment(name):
    for seed in SEEDS:
        play, random = Play(example(name, seed), seed), Random(seed)
        screens = [Screen(play.timeline, viewer) for viewer in (GM, SPECTATOR, *players(play)[:1])]
        seen = {}
        for _ in range(MOVES):
            check_offers(play)
            shared = SharedPanels(play.game)
            for screen in screens:
                screen.show(play.timeline.head, play.offer_index, shared)
                seen[play.seq, screen.viewer] = screen.panels
            moves = [correct_at_random, turn_time_at_random, play_at_random]
            random.choices(moves, [3, 1, 6 if play.offers() else 0])[0](play, random)
        rebuilt = Timeline()
        for seq in range(1, play.seq + 1):
            assert rebuilt.append(play.timeline[seq].commit) == play.timeline[seq]
        for (seq, viewer), panels in seen.items():
            assert panels_at(rebuilt, rebuilt[seq], viewer) == panels
        assert play.lines()


def test_an_id_never_comes_back_for_a_later_question(name):
    for seed in SEEDS:
        play, random, used = Play(example(name, seed), seed), Random(seed), set()
        while play.offers() and play.seq < MOVES:
            ids = {offer.id for offer in play.offers()}
            play_at_random(play, random)
            standing = {offer.id for offer in play.offers()}
            assert not standing & used
            assert ids - standing, "the offer that was taken still stands"
            used |= ids - standing
        assert used


def test_outsiders_cannot_tell_two_encounters_apart_that_differ_only_in_secrets(name):
    for seed in SEEDS:
        plain = Play(example(name, seed), seed)
        secret = Play(with_secrets(example(name, seed)), seed)
        randoms, compared = (Random(seed), Random(seed)), 0
        while plain.offers() and plain.seq < MOVES / 2:
            for viewer in outsiders(plain):
                shown = [
                    (play.panels(viewer), lines(play.timeline, play.timeline.head, viewer))
                    for play in (plain, secret)
                ]
                assert SECRET not in msgspec.json.encode(shown[1]).decode()
                assert shown[0] == shown[1]
                compared += 1
            for play, random in zip((plain, secret), randoms, strict=True):
                play_at_random(play, random)
        assert compared


def outsiders(play):
    """The spectator, and the players who are not aboard a masked vehicle."""
    yield SPECTATOR
    for viewer in players(play):
        if not any(_is_inside_a_masked_vehicle(play.game, name) for name in viewer.characters):
            yield viewer


def _is_inside_a_masked_vehicle(game, name):
    return name in game.rides and not game.is_open(game.rides[name])


def test_an_encounter_saved_as_a_scenario_opens_the_same(name):
    assert open_encounter(scenario_of(Play(examples()[name]).game)) == open_encounter(
        examples()[name]
    )
