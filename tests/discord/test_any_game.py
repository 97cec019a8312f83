"""Whatever is played and taken back, the channel ends up telling what the spectators read."""

from random import Random

import pytest
from msgspec.structs import replace

from getaway_projections.viewer import SPECTATOR
from getaway_server.catalogue import examples
from getaway_server.discord import story, wording
from getaway_server.discord.channel import Channel, Webhook
from tests.support.play import Play
from tests.support.random_play import correct_at_random, play_at_random, turn_time_at_random


def deliver(channel, timeline, shown):
    while True:
        if edit := story.next_edit(channel, timeline):
            shown[edit.post.id] = edit.content
            channel = story.after_editing(channel, edit.post)
        elif channel.outbox:
            shown[message := str(len(shown))] = channel.outbox[0].content
            channel = story.after_sending(channel, replace(channel.outbox[0].post, id=message))
        elif channel.cursor < timeline.head.seq:
            channel = story.read_more(channel, timeline)
        else:
            return channel


@pytest.mark.parametrize("name", ["ring-road", "harbour-road"])
@pytest.mark.parametrize("seed", range(3))
def test_the_lines_that_stand_are_the_spectators_own(name, seed):
    play, random, shown = Play(examples()[name], seed), Random(seed), {}
    channel = Channel(webhook=Webhook("1", "token"), since=1, cursor=1)
    for _ in range(60):
        move = play_at_random if play.offers() else turn_time_at_random
        random.choices([move, correct_at_random, turn_time_at_random], [7, 1, 2])[0](play, random)
        if random.random() < 0.5:
            channel = deliver(channel, play.timeline, shown)
    deliver(channel, play.pass_questions().timeline, shown)
    posted = "\n".join(shown.values()).splitlines()
    standing = [row for row in posted if not row.startswith(("~~", "Waiting for "))]
    read = (line for line in play.lines(SPECTATOR) if line.seq > 1 and not line.undone)
    expected = [row.text for line in read for row in wording.story_rows(line)]
    assert sorted(standing) == sorted(expected)
