import pytest

from getaway_projections.viewer import SPECTATOR
from getaway_rules.steps import RefusedError
from tests.support.play import Play
from tests.support.rooftops import chimney_row, started

CART = {"name": "Cart", "side": "pursuer", "top_speed": "20 mph"}


def names(play, viewer=SPECTATOR):
    panels = play.panels(viewer)
    return [row.name for row in (*panels.vehicles, *panels.characters)]


def test_to_outsiders_a_reveal_reads_like_a_new_arrival():
    revealed = started().act("set-secrecy", target="Sweep", secrecy="masked")
    added = started().act("remove", target="Sweep")
    added.act("add-character", character={"name": "Sweep", "side": "pursuer"})
    assert "Sweep" in names(revealed)
    assert revealed.story(SPECTATOR) == added.story(SPECTATOR)


def test_a_vehicle_that_arrives_brings_its_hidden_driver_on_stage():
    play = started().act("add-vehicle", vehicle=CART | {"driver": "sweep"})
    assert play.panels(SPECTATOR).vehicles[0].driver == "Sweep"


def test_removing_a_hidden_vehicle_leaves_its_crew_hidden():
    cart = CART | {"driver": "Watchman", "secrecy": "hidden"}
    play = Play(chimney_row() | {"vehicles": [cart]}).act("remove", target="Cart")
    assert names(play) == ["Burglar"]
    assert "Watchman" not in play.story(SPECTATOR)


def test_an_edit_keeps_the_keys_that_it_leaves_out_and_the_damage():
    play = started().act("set-wounds", target="Sweep", wounds=1)
    sweep = play.act("edit-character", target="Sweep", character={"Legs": "3"}).game.actor("Sweep")
    assert (sweep.sheet, sweep.wounds, sweep.secrecy) == ({"legs": 3}, 1, "hidden")
    assert sweep.notes.startswith("Climbs")


def test_a_change_of_notes_is_not_told_even_of_an_open_character():
    play = started()
    before = play.story(SPECTATOR), play.panels(SPECTATOR)
    play.act("edit-character", target="Burglar", character={"notes": "An informer."})
    assert (play.story(SPECTATOR), play.panels(SPECTATOR)) == before


def test_taking_the_wheel_of_one_vehicle_leaves_the_other():
    vehicles = [CART | {"driver": "Watchman"}, CART | {"name": "Dray", "driver": "Burglar"}]
    play = Play(chimney_row() | {"vehicles": vehicles})
    game = play.act("set-crew", target="Watchman", vehicle="Dray", seat="driver").game
    assert (game.vehicle("Cart").crew, game.vehicle("Dray").crew) == ((), ("Watchman", "Burglar"))


def test_a_new_scene_keeps_the_people_and_their_damage():
    play = (
        started().act("set-wounds", target="Burglar", wounds=1).act("end-scene", outcome="caught")
    )
    assert (play.panels().chase.outcome, play.offers()) == ("caught", [])
    play.act("new-scene", scene={"kind": "dash"})
    assert (play.panels().chase.outcome, play.game.character("Burglar").wounds) == (None, 1)


def test_options_that_are_left_out_stay():
    play = started(spectator_delay=30).act("set-options", options={"dice": "Typed"})
    assert play.game.options == {"dice": "typed", "spectator_delay": 30}


@pytest.mark.parametrize(
    ("tool", "values", "field", "cause"),
    [
        ("set-wounds", {"target": "Burgler"}, "target", 'Did you mean "Burglar"'),
        ("set-wounds", {"wounds": 9}, "wounds", "9 is not between 0 and 1"),
        ("add-character", {"character": {"name": "BURGLAR"}}, "character.name", "already in use"),
        ("edit-character", {"character": {"legs": 9}}, "character.legs", "not between 0 and 3"),
        ("edit-character", {"character": {"name": "Thief"}}, "character.name", "cannot change"),
        ("new-scene", {"scene": {"kind": "duel"}}, "scene.kind", '"duel" is not a kind of scene'),
    ],
)
def test_a_faulty_value_is_refused_with_its_field(tool, values, field, cause):
    with pytest.raises(RefusedError, match=cause) as refusal:
        started().act(tool, **values)
    assert refusal.value.field == field
