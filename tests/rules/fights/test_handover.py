"""Turning a chase into a fight, and a fight into a chase (SW-38)."""

from tests.rules.fights.brawl import MISS, Brawl, fight, hero, scenario, thug
from tests.rules.steel_horizons.road import PISTOL, vehicle

PEOPLE = {"Hero", "Pal", "Thug"}


def chase(*others, lead="medium", **scene):
    cars = vehicle("Van", "quarry", "Hero", "Pal"), vehicle("Cruiser", "pursuer", "Thug")
    people = hero(bennies=0), hero(name="Pal", weapons=[PISTOL | {"shots": 6}]), thug()
    return fight(*cars, *people, *others, kind="chase", lead=lead, **scene)


def test_one_command_starts_a_fight_on_foot_at_the_same_gap_and_undo_goes_back():
    brawl = chase()
    before = brawl.game
    game = brawl.act("start-fight").game
    assert (game.scene.kind, game.scene.started, game.rides) == ("fight", True, {})
    assert (brawl.gap("Pal", "Thug"), set(brawl.cards()), game.initiative.round) == (2, PEOPLE, 1)
    assert brawl.undo().game == before


def test_a_chase_that_a_wreck_has_ended_goes_on_as_a_fight():
    brawl = chase().wound("Van", 4)
    assert brawl.outcome == "caught"
    assert (brawl.act("start-fight").outcome, set(brawl.cards())) == (None, PEOPLE)


def test_harm_conditions_shots_light_and_modifiers_carry_over():
    brawl = chase(light="dark").until("Pal").roll("attack", *MISS).wound("Thug", 2)
    brawl.give("Thug", "distracted").act(
        "add-modifier", target="Thug", value=1, name="Luck", ends="scene"
    )
    before = brawl.game
    brawl.act("start-fight")
    assert brawl.game.characters == before.characters
    assert brawl.game.scene.effects == before.scene.effects != ()


def test_stances_holds_and_support_end():
    brawl = chase(thug(name="Last")).act("evade").end_turn().roll("support", 5, 2)
    brawl.end_turn().act("hold")
    assert (brawl.has("Van"), brawl.boosts("Hero")) == ({"evading"}, ["Support"])
    brawl.act("start-fight")
    assert (brawl.has("Van"), brawl.boosts("Hero")) == (set(), [])
    assert brawl.game.initiative.having("holding") == []


def test_an_effect_that_ends_in_a_later_round_is_counted_in_the_new_scenes_rounds():
    brawl = chase(options={"conviction": True}).next_turn("Hero").next_turn("Hero").until("Thug")
    brawl.act("set-conviction", target="Thug").act("conviction").act("start-fight")
    assert (brawl.boosts("Thug"), brawl.until("Thug").boosts("Thug")) == (["Conviction"], [])


def test_the_gm_can_leave_somebody_aboard():
    assert chase().act("start-fight", Pal="aboard Van").game.rides == {"Pal": "Van"}


def test_those_who_escaped_stay_out_unless_their_whole_side_did():
    brawl = chase(hero(name="Kid")).act("set-fate", target="Kid", fate="escaped")
    assert set(brawl.act("start-fight").cards()) == PEOPLE
    brawl.undo().act("set-fate", target="Van", fate="escaped")
    assert set(brawl.act("start-fight").cards()) == {*PEOPLE, "Kid"}


def test_boarders_stay_engaged():
    brawl = chase().act("set-crew", target="Thug", vehicle="Van").engage("Pal", "Thug")
    assert brawl.act("start-fight").engaged("Pal") == ["Thug"]


def test_one_command_puts_those_beside_their_vehicles_back_in_their_seats():
    brawl = chase(light="dim").act("start-fight").until("Pal").move("Run in").act("start-chase")
    game = brawl.game
    assert (game.vehicles["Van"].crew, game.vehicles["Cruiser"].crew) == (("Hero",), ("Thug",))
    assert (brawl.lead("Van", "Cruiser"), brawl.lead("Pal", "Cruiser")) == ("medium", "short")
    assert (game.scene.settings["light"], "change-position" in brawl.actions()) == ("dim", True)


def test_a_vehicle_goes_to_the_side_and_the_place_of_whoever_takes_it():
    seats = {"Hero": "driving Cruiser", "Pal": "aboard Cruiser", "Thug": "on foot"}
    brawl = chase().act("start-fight").act("start-chase", **seats)
    assert (brawl.game.sides["Cruiser"], brawl.lead("Cruiser", "Thug")) == ("quarry", "medium")
    assert brawl.game.scene.fates == {"Van": "abandoned"}
    assert brawl.act("set-fate", target="Cruiser", fate="escaped").outcome == "escaped"


def test_a_passenger_takes_the_wheel_of_a_driver_who_has_fallen():
    brawl = chase().act("start-fight").wound("Hero", 4).act("start-chase")
    assert brawl.game.vehicles["Van"].driver == "Pal"


def test_a_scene_that_would_be_over_at_once_waits_for_the_gm():
    brawl = chase().wound("Thug", 4).act("start-fight")
    assert (brawl.game.scene.started, brawl.outcome) == (False, None)
    assert "would be over at once" in brawl.story()


def test_it_closes_a_question_that_was_open():
    brawl = chase().act("set-points", target="Hero", points=1).roll("change-position", 2, 2)
    assert "reroll" in brawl.actions()
    assert "defend" in brawl.act("start-fight").actions()


def test_a_rage_goes_on_counting_its_rounds():
    brawl = chase().give("Thug", "berserk")
    for _ in range(3):
        brawl.until("Thug").end_turn()
    brawl.act("start-fight").until("Thug").end_turn()
    assert brawl.until("Thug").end_turn().has("Thug") == {"berserk", "fatigued"}


def test_a_chase_that_is_taken_up_again_has_its_old_settings():
    brawl = chase(lead="long")
    settings = brawl.game.scene.settings
    assert brawl.act("start-fight").act("start-chase").game.scene.settings == settings


def test_chase_cards_become_bands_and_back_and_a_power_goes_on():
    mage = hero(powers=["Protection"], power_points=10, traits={"spellcasting": "d8"})
    cards = scenario([mage, thug()], {"kind": "chase", "lead": 2, "increment": 25})
    brawl = Brawl(cards | {"ruleset": "swade"}).start()
    brawl.roll("cast", 5, 2, power="Protection", target="Hero").act("start-fight")
    assert (brawl.lead("Hero", "Thug"), brawl.boosts("Hero")) == ("medium", ["Protection"])
    scene = brawl.until("Thug").move("Run away").act("start-chase").game.scene
    assert (scene.places, scene.settings["increment"]) == ({"Hero": 4, "Thug": 1}, 25)
    assert brawl.boosts("Hero") == ["Protection"]
