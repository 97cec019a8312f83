from random import Random

import pytest

from getaway_projections.journal.pages import lines
from getaway_projections.viewer import SPECTATOR
from getaway_rules.steps import RefusedError
from getaway_server.catalogue import examples
from tests.support.play import Play, player
from tests.support.random_play import example, play_at_random, random_values, seeds_of
from tests.support.secrets import SECRET, with_secrets

# These can bring somebody on stage, or take a visible driver's seat.
STAGING = {"set-secrecy", "set-crew", "remove"}


def outsiders_screens(play, quiet=True):
    players = [player(name) for name, who in play.game.characters.items() if who.player]
    viewers, head = (SPECTATOR, *players[:1]), play.timeline.head
    assert not any(lines(play.timeline, head, viewer) for viewer in viewers if quiet)
    return [play.panels(viewer) for viewer in viewers]


def aimed_at_the_hidden(play):
    for tool in play.offers(kind="gm"):
        for field in tool.fields if tool.action not in STAGING else ():
            for choice in field.choices:
                if SECRET in str(choice.value):
                    yield tool, {field.name: choice.value}


@pytest.mark.parametrize("name", examples())
def test_no_tool_that_is_aimed_at_somebody_hidden_changes_an_outsiders_screen(name):
    for seed in seeds_of(name):
        play, random = Play(with_secrets(example(name, seed)), seed), Random(seed)
        for _ in range(random.randrange(15)):
            if play.offers():
                play_at_random(play, random)
        shown, aims, used = outsiders_screens(play, quiet=False), list(aimed_at_the_hidden(play)), 0
        for tool, target in random.sample(aims, min(len(aims), 12)):
            try:
                play.take(tool, random_values(tool, random) | target)
            except RefusedError:
                continue
            assert outsiders_screens(play) == shown, (tool.action, target)
            assert outsiders_screens(play.undo()) == shown, (tool.action, target)
            used += 1
        assert used
