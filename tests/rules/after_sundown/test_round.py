import pytest

from tests.rules.after_sundown.scenes import AXE, PISTOL, fight, hunter, prey


def test_as_6_each_round_the_hits_of_intuition_and_agility_set_the_order():
    scene = fight(prey(agility=4), hunter(), scores=(1, 2))
    assert scene.rolled == [("Nurse", 7), ("Slasher", 6)]
    assert {throw.purpose for throw in scene.randomness.throws} == {"initiative"}
    assert scene.stand().actors("end-turn") == ["Slasher"]
    order = scene.next_round(3, 0).panels().initiative.order
    assert [(slot.name, slot.score) for slot in order] == [("Nurse", 3), ("Slasher", 0)]


def test_as_6_a_higher_score_can_wait_until_after_a_lower_one():
    scene = fight(prey(), prey("Clerk"), hunter(), scores=(1, 0, 2)).stand()
    scene.act("wait", after="Nurse")
    turns = []
    for _ in range(3):
        turns += scene.actors("end-turn")
        scene.hits(0, 0, 0).act("end-turn")
    assert turns == ["Nurse", "Slasher", "Clerk"]


def test_as_6_somebody_put_down_by_an_equal_score_still_acts_unhindered():
    scene = fight(prey(), hunter(weapons=[AXE]), scores=(2, 2), cover=0).stand()
    scene.hits(3, 0).act("attack", "Slasher")
    assert "incapacitated" in scene.conditions("Nurse")
    assert (scene.outcome, scene.pool("attack", "Nurse")) == (None, 5)
    assert scene.act("end-turn", "Nurse").outcome == "caught"


def test_as_6_somebody_put_down_by_a_higher_score_does_not_act():
    assert fight(cover=0).stand().hits(3, 0).act("attack").outcome == "caught"


def test_as_7_a_turn_is_two_simple_actions_or_one_complex():
    scene = fight(cover=0).stand().hits(0).act("attack")
    assert scene.actions("Slasher") & {"attack", "dodge", "abduct"} == {"attack"}
    assert scene.hits(0).act("attack").actions("Slasher") == {"end-turn"}
    assert scene.offer("end-turn").usual
    assert scene.act("end-turn").hits(0).act("dodge").actions("Nurse") == {"end-turn"}


def test_as_7_extra_passes_come_after_everybodys_turn_and_stop_at_four_turns():
    scene = fight(prey(), hunter(edge=5, extra_passes=1)).stand()
    assert not scene.act("extra-pass").act("extra-pass").actors("extra-pass")
    assert scene.game.character("Slasher").points == 3
    turns = []
    scene.hits(0, 0)
    while scene.game.initiative.round == 1:
        turns += scene.actors("dodge")
        scene.act("end-turn")
    assert turns == ["Slasher", "Nurse", "Slasher", "Slasher", "Slasher"]


def test_as_8_movement_is_declared_from_the_lowest_score_up_before_anybody_acts():
    scene = fight(prey(), prey("Clerk"), hunter(), scores=(2, 0, 1))
    for name in ("Clerk", "Slasher", "Nurse"):
        assert {offer.actor for offer in scene.offers()} == {name}
        assert not scene.actors("attack")
        scene.act("declare-move")
    assert scene.actors("attack") == ["Nurse"]


def test_as_8_the_gm_can_correct_the_range_that_the_attacker_named():
    scene = fight().stand().act("attack", weapon="Pistol", range="near")
    scene.act("set-range", range="short").hits(2).act("decline")
    assert "needs 3 hits: Short range +2, beyond accurate range +1" in scene.story()


@pytest.mark.parametrize(
    ("pace", "metres", "ranged", "melee"),
    [
        ("slow-search", 4, 7, 7),
        ("careful-walk", 10, 7, 7),
        ("ordinary-walk", 18, 5, 5),
        ("rapid-jog", 27, 4, 7),
        ("exhausting-run", 60, 3, 7),
        ("draining-sprint", 100, 1, 1),
    ],
)
def test_as_9_each_pace_has_its_distance_and_its_penalties(pace, metres, ranged, melee):
    scene = fight(prey(combat=4, weapons=[AXE, PISTOL]), hunter(), scores=(2, 1))
    scene.act("decline").act("declare-move", pace=pace)
    assert (scene.pool("attack", weapon="Pistol"), scene.pool("attack")) == (ranged, melee)
    assert scene.panels().chase.facts[0].text.endswith(f", {metres} m")


def test_as_9_an_animals_paces_scale_with_its_sprint():
    scene = fight(prey(top_speed="150 m"), hunter())
    assert "Exhausting Run: 90 m" in scene.field("declare-move", "pace").choices[4].label


def test_as_10_going_faster_adds_a_tenth_a_hit_and_takes_no_pace_penalty():
    scene = fight(scores=(2, 1)).act("decline").act("declare-move", pace="draining-sprint")
    scene.hits(6).act("go-faster")
    assert scene.rolled[-1] == ("Nurse", 6)
    assert "160 m a round, 48 km/h" in scene.story()
    assert scene.actions("Nurse") == {"end-turn"}


def test_a_newcomer_rolls_and_acts_once_in_the_round_that_is_under_way():
    scene = fight().stand().hits(3).act("add-character", character=hunter("Dog"))
    assert scene.act("end-turn", "Slasher").stand().actors("end-turn") == ["Dog"]
    assert scene.act("end-turn").actors("end-turn") == ["Nurse"]


def test_hiding_and_revealing_somebody_does_not_give_them_a_second_turn():
    scene = fight(prey(), hunter(), hunter("Dog"), scores=(0, 1, 2)).stand().act("end-turn")
    scene.act("set-secrecy", target="Dog", secrecy="hidden").hits(3).act("set-secrecy")
    assert scene.act("end-turn", "Slasher").actors("end-turn") == ["Nurse"]
