"""An outsider's numbers against what their screen shows, which is worked out with the rules."""

from random import Random

import pytest

from getaway_events.table import CharacterHanded, Said, SeatTaken, SecretsReleased
from getaway_projections.journal.pages import lines
from getaway_projections.numbering import Numbering, OutsiderNumbers
from getaway_projections.viewer import Viewer
from getaway_server.catalogue import examples
from getaway_server.views.screen import panels_at
from tests.support.play import Play
from tests.support.random_play import (
    correct_at_random,
    example,
    play_at_random,
    seeds_of,
    turn_time_at_random,
)
from tests.support.secrets import with_secrets

SEATS = ("s1", "s2")


def at_the_table(play, random):
    seat, character = random.choice(SEATS), random.choice([*play.game.characters])
    events = [Said(seat, "Psst", whisper=True), CharacterHanded(character, seat)]
    play.commit([random.choice([*events, *events, SecretsReleased(random.random() < 0.3)])])


def screen(play, seat):
    head = play.timeline.head
    viewer = Viewer.at(head.roster, "player" if seat else "spectator", seat)
    return viewer, panels_at(play.timeline, head, viewer, play.offer_index)


@pytest.mark.parametrize("name", examples())
def test_a_number_goes_up_when_the_screen_changes_and_never_for_a_secret(name):
    for seed in seeds_of(name):
        play, random = Play(with_secrets(example(name, seed)), seed), Random(seed)
        for seat in SEATS:
            play.commit([SeatTaken(seat, seat)])
        numbering = Numbering(play.timeline)
        screens = {seat: screen(play, seat) for seat in (None, *SEATS)}
        for _ in range(60):
            moves = [play_at_random, correct_at_random, turn_time_at_random, at_the_table]
            seq = play.seq
            random.choices(moves, [4 if play.offers() else 0, 4, 1, 2])[0](play, random)
            numbering.count()
            head, public = play.timeline.head, False
            for seat, was in screens.items() if play.seq > seq else ():
                viewer, _ = screens[seat] = screen(play, seat)
                changed = screens[seat] != was or bool(lines(play.timeline, head, viewer))
                public = changed if seat is None else public
                numbers = OutsiderNumbers(numbering, seat)
                counted = numbers.last - numbers.number(seq)
                assert counted == (changed or public), (seed, seat, head.commit.events)
