"""The same moment twice, with other numbers on every masked sheet the second time."""

from random import Random

import pytest
from msgspec.structs import replace

from getaway_events.cast import Speed, Vehicle
from getaway_projections.position import Position
from getaway_server.catalogue import examples
from getaway_server.screen import panels_at
from tests.support.play import Play, player
from tests.support.random_play import example, play_at_random, seeds_of

NUMBERS = ("toughness", "armor", "handling", "legs", "parry")


def stronger(actor):
    sheet = {key: value + 1 if key in NUMBERS else value for key, value in actor.sheet.items()}
    if "traits" in sheet:
        traits = sheet["traits"].items()
        sheet["traits"] = {key: "d12" if isinstance(was, str) else was + 1 for key, was in traits}
    speed = actor.top_speed and Speed(actor.top_speed.value * 3, actor.top_speed.unit)
    if isinstance(actor, Vehicle):
        handling = sheet.get("handling", actor.handling)
        return replace(actor, sheet=sheet, top_speed=speed, handling=handling)
    return replace(actor, sheet=sheet, top_speed=speed, points=actor.points + 1)


def with_other_numbers(moment, viewer):
    game = moment.game

    def changed(actors):
        return {name: a if viewer.knows(game, name) else stronger(a) for name, a in actors.items()}

    other = replace(game, characters=changed(game.characters), vehicles=changed(game.vehicles))
    return replace(moment, position=Position(other))


@pytest.mark.parametrize("name", examples())
def test_no_offer_or_odds_of_a_player_follows_from_masked_numbers(name):
    for seed in seeds_of(name):
        play, random = Play(example(name, seed), seed), Random(seed)
        while play.offers() and play.seq < 60:
            for actor in {offer.actor for offer in play.offers()} - {None}:
                if play.game.character(actor).player:
                    viewer = player(actor)
                    other = with_other_numbers(play.timeline.head, viewer)
                    assert panels_at(play.timeline, other, viewer) == play.panels(viewer)
            play_at_random(play, random)
            play.pass_questions()
