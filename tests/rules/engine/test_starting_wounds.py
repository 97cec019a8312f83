"""The `wounds` key of a character or vehicle, in every ruleset."""

from copy import deepcopy

import pytest

from getaway_projections.viewer import SPECTATOR
from getaway_rules.rulesets import rulesets
from getaway_rules.scenario.saving import scenario_of
from getaway_rules.scenario.spelling import FaultError
from getaway_server.catalogue import examples
from tests.support.play import Play, player


def example(name, **changes):
    """Each keyword names an actor of the example, and gives the keys to add to its entry."""
    scenario = deepcopy(examples()[name])
    for entry in (*scenario["characters"], *scenario.get("vehicles", ())):
        entry |= changes.get(entry["name"], {})
    return scenario


def test_a_cast_starts_with_its_wounds_and_the_journal_says_so():
    play = Play(example("ring-road", Fixer={"wounds": 2}, Coupe={"wounds": "1"}))
    assert (play.game.actor("Fixer").wounds, play.game.actor("Coupe").wounds) == (2, 1)
    assert "Fixer takes 2 Wounds (before this scene)." in play.story(SPECTATOR)
    assert "wounds" not in play.game.actor("Fixer").sheet


def test_after_sundown_fills_boxes():
    play = Play(example("harbour-road", Lodger={"wounds": 3}))
    assert play.game.actor("Lodger").boxes == "LLL"


def woundable(scenario, kind):
    return [each for each in scenario.get(kind, ()) if each.get("kind") != "mount"]


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        (name, kind)
        for name in sorted(examples().keys() - {"chimney-row"})
        for kind in ("characters", "vehicles")
        if woundable(examples()[name], kind)
    ],
)
def test_the_most_wounds_put_anybody_out_and_the_scene_still_starts(name, kind):
    scenario = example(name)
    most = rulesets()[scenario["ruleset"]].most_wounds
    entry = woundable(scenario, kind)[0]
    entry["wounds"] = most
    play = Play(scenario).act("start")
    assert not play.game.in_play(entry["name"])
    entry["wounds"] = most + 1
    with pytest.raises(FaultError, match=rf"^{kind}\[\d\]\.wounds: .* between 0 and {most}"):
        Play(scenario)


def test_wounds_that_the_ruleset_refuses_have_their_place():
    with pytest.raises(FaultError, match=r"^vehicles\[1\]\.wounds: Horses are never hurt"):
        Play(example("ring-road", Coupe={"kind": "mount", "wounds": 1}))


def test_the_wounds_of_the_hidden_reach_no_outsider():
    def seen(wounds):
        scenario = example("ring-road")
        scenario["characters"].append({"name": "Lurker", "wounds": wounds})
        van = {"name": "Van", "side": "pursuer", "top_speed": "9 mph", "driver": "Lurker"}
        scenario["vehicles"].append(van | {"secrecy": "hidden", "wounds": wounds})
        play = Play(scenario)
        play.act("add-character", character={"name": "Spy", "secrecy": "hidden", "wounds": wounds})
        assert play.game.actor("Spy").wounds == play.game.actor("Van").wounds == wounds
        return [(play.panels(who), play.lines(who)) for who in (SPECTATOR, player("Fixer"))]

    assert seen(4) == seen(0)


def test_a_latecomer_brings_wounds_and_only_an_edit_that_names_them_changes_them():
    play = Play(example("ring-road")).act("start")
    play.act("add-character", character={"name": "Late", "wild_card": True, "wounds": 2})
    van = {"name": "Van", "side": "pursuer", "top_speed": "9 mph", "driver": "Late", "wounds": 1}
    play.act("add-vehicle", vehicle=van)

    def wounds():
        return play.game.actor("Late").wounds, play.game.actor("Van").wounds

    play.act("edit-character", target="Late", character={"notes": "Limps."})
    play.act("edit-vehicle", target="Van", vehicle={"handling": 1, "wounds": None})
    assert wounds() == (2, 1)
    play.act("edit-character", target="Late", character={"wounds": 0})
    play.act("edit-vehicle", target="Van", vehicle={"wounds": 3})
    assert wounds() == (0, 3)


def test_a_saved_cast_keeps_its_wounds_unless_it_is_asked_for_unharmed():
    game = Play(example("ring-road", Fixer={"wounds": 2})).game
    assert Play(scenario_of(game)).game.character("Fixer").wounds == 2
    assert scenario_of(game, with_harm=False) == scenario_of(Play(example("ring-road")).game)


async def test_a_checked_scenario_keeps_its_wounds(server):
    async with server.host() as host:
        checked = await host.check(example("ring-road", Fixer={"wounds": 2}, Coupe={"wounds": 1}))
    game = Play(checked.toml).game
    assert (game.actor("Fixer").wounds, game.actor("Coupe").wounds) == (2, 1)


def test_a_latecomer_boards_a_hidden_vehicle_unseen_with_its_wounds():
    play = Play(example("ring-road"))
    van = {"name": "Van", "side": "quarry", "top_speed": "9 mph", "secrecy": "hidden"}
    play.act("add-vehicle", vehicle=van)
    before = play.panels(SPECTATOR), play.lines(SPECTATOR)
    play.act("add-character", character={"name": "Late", "wounds": 1}, vehicle="Van", seat="driver")
    late = play.game.character("Late")
    assert (play.game.vehicle("Van").driver, late.side, late.wounds) == ("Late", "quarry", 1)
    assert (play.panels(SPECTATOR), play.lines(SPECTATOR)) == before
