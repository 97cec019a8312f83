import pytest

from tests.rules.steel_horizons.road import PISTOL, car, chase, cruiser, person

WIN, RAISE, LOSS = (5, 2, 4, 2), (7, 2, 3, 2), (5, 2, 5, 2)
DISTRACTED = (3, 4)


def boarded(**values):
    return chase(cruiser("Thug"), car("Pal")).until("Cop").roll("board", *WIN, **values)


def test_sh_25_to_27_are_for_close_range_only():
    assert {"board", "force", "ram", "jump"} <= chase().actions()
    assert not {"board", "force", "ram", "jump"} & chase(lead="short").actions()


def test_sh_25_grapples_add_two():
    assert chase(car(grapples=True)).modifiers("board") == {"grapples": 2}


def test_sh_25_after_a_win_passengers_cross_for_free_and_keep_their_side():
    road = boarded().end_turn().act("cross")
    assert (road.game.rides["Thug"], road.game.character("Thug").side) == ("Car", "pursuer")
    assert road.choices("attack", "target") == ["Hero", "Pal"]


def test_sh_25_after_a_loss_a_passenger_can_only_jump_as_an_action():
    road = chase(car("Pal")).roll("board", *LOSS).end_turn()
    assert (road.lead(), "cross" in road.actions()) == ("close", False)
    road.roll("jump", 4, 2)
    assert (road.game.rides["Pal"], "attack" in road.actions()) == ("Cruiser", False)


def test_sh_25_a_failed_jump_is_2d6_damage_and_out_of_the_chase():
    road = chase(car("Pal")).end_turn().roll("jump", 3, 2, 5, 5)
    assert (road.thrown("damage"), road.wounds("Pal")) == ([(6, 6)], 1)
    assert (road.game.in_play("Pal"), road.up) == (False, "Cop")


@pytest.mark.parametrize(("mine", "lead"), [(6, "close"), (7, "short")])
def test_sh_25_the_defenders_change_of_position_is_opposed_with_the_grapples(mine, lead):
    road = boarded(grapples=True).until("Hero").roll("change-position", mine, 2, 4, 2)
    assert road.lead() == lead
    assert ("cross" in road.actions()) == bool(road.panels().chase.facts) == (lead == "close")


def test_sh_25_the_link_ends_when_the_aggressor_moves_off():
    road = boarded().next_turn("Cop").roll("change-position", 4, 2, direction="away")
    assert "cross" not in road.end_turn().actions()


def test_sh_25_a_quarry_does_not_escape_with_a_boarder_aboard():
    road = boarded().end_turn().act("cross").wound("Cruiser", 4)
    assert road.outcome is None
    assert road.wound("Thug", 4).outcome == "escaped"


def test_sh_25_a_boarder_who_takes_the_wheel_has_caught_the_quarry():
    assert boarded().end_turn().act("cross").wound("Hero", 4).act("take-wheel").outcome == "caught"


def test_sh_25_a_quarry_who_takes_a_pursuers_wheel_drives_it_for_the_quarry():
    road = (
        chase(car("Pal"), person("Runner", side="pursuer")).end_turn().roll("jump", 4, 2, actions=1)
    )
    road.next_turn("Pal").wound("Cop", 4).act("take-wheel")
    assert set(road.game.scene.leads) == {("Car", "Runner"), ("Cruiser", "Runner")}


@pytest.mark.parametrize(
    ("faces", "effect", "lead", "complication"),
    [
        (LOSS, "move", "close", False),
        (WIN, "complication", "close", True),
        (WIN, "move", "short", False),
        (RAISE, "complication", "short", True),
        (RAISE, "move", "short", True),
    ],
)
def test_sh_26_a_win_is_a_complication_or_a_band_and_a_raise_is_both(
    faces, effect, lead, complication
):
    road = chase().roll("force", *faces, effect=effect).dice(*DISTRACTED).pass_questions()
    assert (road.lead(), road.has("Cop") == {"distracted"}) == (lead, complication)


def test_sh_26_a_forced_pursuer_falls_back_and_a_forced_quarry_goes_forward():
    assert chase().roll("force", *WIN, effect="move").game.scene.places["Cruiser"] == -1
    assert chase().end_turn().roll("force", *WIN, effect="move").game.scene.places["Car"] == 1


def test_sh_26_the_gm_can_put_words_in_place_of_out_of_control():
    road = chase().roll("force", *WIN).act("complication", text="A fruit stall")
    assert (road.thrown("out-of-control"), "A fruit stall" in road.story()) == ([], True)


def test_sh_27_if_the_defender_wins_nobody_is_damaged():
    assert chase().roll("ram", *LOSS).thrown("damage") == []


@pytest.mark.parametrize(("size", "dice"), [("small", 1), ("normal", 2), ("large", 3), ("huge", 4)])
def test_sh_27_each_deals_the_dice_of_its_own_size_and_ties_add_nothing(size, dice):
    road = chase(car(ram=size)).roll("ram", *WIN, *[1] * (dice + 3))
    assert road.thrown("damage") == [(6,) * dice, (6,) * 3]


def test_sh_27_a_raise_the_tougher_and_the_faster_each_add_a_die():
    truck = cruiser(kind="truck", toughness=14, top_speed="75 mph")
    road = chase(car(top_speed="120 mph"), truck).roll("ram", *RAISE, *[1] * 10)
    assert road.thrown("damage") == [(6,) * 5, (6,) * 5]
    assert [roll.target for roll in road.rolls()[2:]] == [14, 11]


def test_sh_27_both_are_rolled_before_either_is_applied():
    road = chase().wound("Cruiser", 3).roll("ram", 5, 2, 7, 2, 5, 5, 5, 4, 4, 4, *DISTRACTED)
    assert road.thrown()[2:] == [(6, 6, 6), (6, 6, 6), (6, 6)]
    assert (road.row("Cruiser").wrecked, road.has("Hero")) == (True, {"distracted"})


def test_sh_27_a_person_resists_with_athletics_and_deals_one_die():
    road = chase(person("Cop", {"athletics": "d10"}, side="pursuer")).roll("ram", *WIN, *[2] * 6)
    assert road.thrown()[1:] == [(10, 6), (6,) * 5, (6,)]
    assert road.wounds("Cop") == 1


def test_sh_27_an_obstacle_is_hit_on_a_four_and_the_gm_gives_its_size():
    assert chase(lead="long").roll("ram-obstacle", 3, 2).up == "Hero"
    road = chase(lead="long").roll("ram-obstacle", 4, 2)
    road.roll("concede", 1, 1, 1, 1, 3, 3, 3, 3, *DISTRACTED, size="huge")
    assert road.has("Hero") == {"distracted"}


def mounted(*pillion):
    rider = person("Cop", {"riding": "d10"})
    return chase(person("Hero", weapons=[PISTOL]), cruiser(*pillion, kind="horse"), rider)


def test_sh_29_a_horse_is_neither_attacked_nor_rammed_and_does_not_ram():
    road = mounted()
    assert (road.choices("attack", "target"), "ram" in road.actions()) == (["Cop"], False)
    assert not {"ram", "ram-obstacle"} & road.end_turn().actions()


def test_sh_29_a_forced_rider_who_stays_on_loses_the_next_change_of_position():
    road = mounted().roll("force", *WIN, 4, 2).end_turn()
    assert (road.thrown()[-1], "change-position" in road.actions()) == ((10, 6), False)
    assert "change-position" in road.next_turn("Cop").actions()


def test_sh_29_riders_who_are_thrown_take_2d4_and_go_on_afoot():
    road = mounted("Kid").roll("force", *WIN, 3, 2, 3, 3, 1, 1)
    assert (road.thrown("damage"), road.has("Cop"), road.has("Kid")) == (
        [(4, 4)] * 2,
        {"shaken"},
        set(),
    )
    assert (road.lead(pursuer="Cop"), road.game.in_play("Cop"), road.wounds("Cruiser")) == (
        "close",
        True,
        0,
    )


def test_sh_29_a_thrown_quarry_can_still_get_clean_away():
    road = (
        chase(car(kind="mount"))
        .end_turn()
        .roll("force", 5, 2, 3, 2, 3, 2, 1, 1, effect="complication")
    )
    assert road.wound("Cruiser", 4).outcome == "escaped"


@pytest.mark.parametrize("party", ["Cruiser", "Cop"])
@pytest.mark.parametrize(
    ("faces", "gained"), [((1, 1), {"shaken", "distracted"}), ((1, 2), {"shaken"}), ((6, 6), set())]
)
def test_sh_29_on_foot_or_mounted_a_collision_shakes_and_a_glitch_does_nothing(
    party, faces, gained
):
    road = mounted() if party == "Cruiser" else chase(person("Cop", side="pursuer"))
    road.roll("roll-table", *faces, target=party)
    assert (road.has("Cop"), road.wounds(party), len(road.thrown())) == (gained, 0, 1)
