"""For whom the autopilot answers, and what it may know."""

from copy import deepcopy
from dataclasses import replace

import pytest
from msgspec import structs

from getaway_events import table
from getaway_projections.position import Position
from getaway_rules.engine.autopilot import movers
from getaway_rules.engine.offers import OfferIndex
from getaway_rules.ruleset import take_the_usual
from getaway_rules.rulesets import rulesets
from getaway_server.autopilot import controlled_actors, suggest
from getaway_server.catalogue import examples
from tests.support.play import Play

CLAIMED = (table.SeatTaken("s1", "Ana"), table.CharacterHanded("Burglar", "s1"))


def row(*events):
    play = Play(examples()["chimney-row"])
    play.commit(events)
    return play


def answers_for(play, gm_here=True):
    return controlled_actors(play.timeline.head, play.offer_index, gm_here=gm_here)


def test_it_plays_only_the_characters_that_it_was_given():
    play = row(table.AutopilotSet(("Watchman",))).act("start")
    assert answers_for(play) == []
    assert answers_for(play.act("end-turn")) == ["Watchman"]


def test_a_passenger_assists_once_though_nobody_waits_for_them():
    play = Play(examples()["harbour-road"]).act("start")
    play.commit([table.AutopilotSet(("Lodger",))])
    assert answers_for(play) == ["Lodger"]
    assert suggest(play.offer_index, "Lodger").offer == play.offer("assist").id
    assert answers_for(play.act("assist").pass_questions()) == []


@pytest.mark.parametrize("switch", [table.Paused, table.Archived])
def test_it_waits_while_the_game_is_paused_or_archived(switch):
    play = row(table.AutopilotSet(("Burglar",))).act("start")
    play.commit([switch(on=True)])
    assert answers_for(play) == []
    play.commit([switch(on=False)])
    assert answers_for(play) == ["Burglar"]


@pytest.mark.parametrize(
    ("handed", "seated", "gm_here", "starts"),
    [
        (("Watchman", "Burglar"), (), True, True),
        (("Watchman",), CLAIMED, False, True),
        (("Watchman",), CLAIMED, True, False),
        (("Watchman",), (), False, False),
        (("Burglar",), (), False, False),
    ],
    ids=["all handed over", "GM gone", "GM here", "a player to come", "GM kept their side"],
)
def test_it_stands_in_only_for_a_gm_who_has_left_it_all(handed, seated, gm_here, starts):
    play = row(*seated, table.AutopilotSet(handed))
    assert answers_for(play, gm_here) == ([None] if starts else [])


def test_its_advice_is_told_only_what_the_character_knows(monkeypatch):
    known = {}

    def advise(game, knows, offers):
        known[offers[0].actor] = set(filter(knows, game.characters))
        return take_the_usual(game, knows, offers)

    monkeypatch.setitem(rulesets(), "rooftops", replace(rulesets()["rooftops"], advise=advise))
    play = row(table.SecretsReleased(on=True)).act("start")
    suggest(play.offer_index, "Burglar")
    suggest(play.act("end-turn").offer_index, "Watchman")
    assert known == {"Burglar": {"Burglar"}, "Watchman": {"Watchman", "Burglar"}}


@pytest.mark.parametrize(("name", "trait"), [("ring-road", "d12"), ("harbour-road", 9)])
def test_a_players_move_does_not_depend_on_the_gms_secret_sheets(name, trait):
    plain, tough = examples()[name], deepcopy(examples()[name])
    for who in tough["characters"]:
        if not who.get("player"):
            who["traits"] = dict.fromkeys(who["traits"], trait)
    play, other = Play(plain, seed=1), Play(tough)
    secret = {n: who for n, who in other.game.characters.items() if not who.player}
    compared = 0
    while play.game.scene.outcome is None:
        moment, actor = play.timeline.head, movers(play.offer_index.engine.plays)[0]
        trial = suggest(play.offer_index, actor)
        if actor and actor not in secret and not moment.position.open:
            assert suggest(_with_sheets(moment, secret), actor) == trial
            compared += 1
        play.take(next(offer for offer in play.offers() if offer.id == trial.offer), trial.values)
    assert compared


def _with_sheets(moment, secret):
    cast = moment.game.characters
    swapped = {name: structs.replace(cast[name], sheet=who.sheet) for name, who in secret.items()}
    game = structs.replace(moment.game, characters=cast | swapped)
    return OfferIndex(structs.replace(moment, position=Position(game)))
