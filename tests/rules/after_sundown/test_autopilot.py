from dataclasses import replace
from random import Random

import pytest

from getaway_projections.position import Position
from getaway_rules.engine.autopilot import choose
from getaway_rules.engine.randomness import FairDice
from getaway_rules.rehearsal.playout import play_out
from getaway_rules.rulesets import rulesets
from getaway_rules.rulesets.after_sundown import RULESET
from getaway_rules.scenario.loader import open_encounter
from getaway_server.catalogue import examples
from tests.rules.after_sundown.cast import barman, brawl, clown, dog, trucker
from tests.rules.after_sundown.scenes import (
    AXE,
    PISTOL,
    Scene,
    fight,
    hunter,
    on_foot,
    prey,
    scenario,
)

RUNS = 500
EXAMPLES = [name for name, example in examples().items() if example["ruleset"] == RULESET.id]


def escapes(monkeypatch, kind, random_side, runs=RUNS, *, timid=False):
    """Of an even chase, in which one side may take any offer and any threshold at random.

    With a `timid` quarry, which starts no stunt, nobody concedes: only thresholds tell.
    """
    random = Random(0)

    def advise(game, knows, offers):
        actor = offers[0].actor
        if timid:
            barred = ("concede", "stunt") if actor == "Nurse" else ("concede", "decline")
            offers = [offer for offer in offers if offer.action not in barred]
        if actor is None or game.character(actor).side != random_side:
            return RULESET.advise(game, knows, offers)
        offer = random.choice(offers)
        return offer, {"threshold": random.randint(1, 6)} if offer.action == "stunt" else {}

    monkeypatch.setitem(rulesets(), RULESET.id, replace(RULESET, advise=advise))
    start = Position().after(open_encounter(scenario(kind, prey(), hunter())))
    endings = (play_out(start, FairDice(random))[0].scene.outcome for _ in range(runs))
    return sum(outcome == "escaped" for outcome in endings) / runs


@pytest.mark.parametrize("kind", ["long-chase", "short-chase"])
def test_it_clearly_beats_random_choice_from_either_side(monkeypatch, kind):
    against_itself = escapes(monkeypatch, kind, None)
    assert escapes(monkeypatch, kind, "quarry") < against_itself - 0.1
    assert escapes(monkeypatch, kind, "pursuer") > against_itself + 0.1


def test_as_27_its_edge_as_a_pursuer_is_not_only_that_it_never_concedes(monkeypatch):
    at_random = escapes(monkeypatch, "long-chase", "pursuer", 200, timid=True)
    assert escapes(monkeypatch, "long-chase", None, 200, timid=True) < at_random - 0.2


@pytest.mark.parametrize("name", EXAMPLES)
def test_it_plays_every_example_to_an_outcome(name):
    start = Position().after(open_encounter(examples()[name]))
    assert all(play_out(start, FairDice(Random(seed)))[0].scene.outcome for seed in range(8))


def advice(scene, actor="Nurse"):
    offer, values = choose(RULESET, scene.game, scene.offer_index.engine.plays, actor)
    return offer.action, values


def test_masked_sheets_do_not_change_its_advice():
    def against(**keys):
        return (
            advice(on_foot(pursuer=keys).start()),
            advice(on_foot(pursuer=keys, kind="short-chase").start(0, 1)),
            advice(
                fight(prey(weapons=[AXE]), hunter("Dog"), hunter(**keys), scores=(2, 0, 0)).stand()
            ),
        )

    feeble = {"strength": 0, "agility": 0, "athletics": 0, "combat": 0, "top_speed": "5 m"}
    mighty = {"strength": 15, "agility": 15, "athletics": 15, "top_speed": "900 m"}
    mighty |= {"powers": ["Skin of Night"], "subtype": "reborn", "weapons": ["Cannon"]}
    assert against(**feeble) == against(**mighty)
    assert against(**feeble, secrecy="open") != against(**mighty, secrecy="open")


@pytest.mark.parametrize(("hits", "action"), [(1, "reroll"), (2, "keep")])
def test_it_spends_edge_on_a_failure_and_not_on_a_success(hits, action):
    scene = on_foot({"edge": 1}, kind="short-chase").start(0, 1)
    assert advice(scene.hits(hits).act("stunt", threshold=2))[0] == action


@pytest.mark.parametrize(
    ("secrecy", "stunt", "match", "action"),
    [
        ("open", 4, 4, "reroll"),
        ("open", 1, 2, "keep"),
        ("masked", 1, 2, "reroll"),
        ("masked", 5, 4, "keep"),
    ],
)
def test_as_29_it_spends_edge_on_net_hits_by_the_dice_that_it_saw(secrecy, stunt, match, action):
    scene = on_foot({"secrecy": secrecy}, {"edge": 1}).start().hits(stunt, match)
    assert advice(scene.act("stunt").act("match"), "Slasher")[0] == action


@pytest.mark.parametrize(("hits", "action"), [(1, "reroll"), (2, "keep")])
def test_as_13_it_spends_edge_on_a_poor_soak_of_damage_that_it_does_not_know(hits, action):
    scene = fight(prey(edge=1), hunter(weapons=[AXE]), cover=0).stand()
    assert advice(scene.hits(3, hits).act("attack"))[0] == action


def test_as_18_a_weak_quarry_dodges_until_it_can_bolt_and_a_strong_one_stays():
    weak = brawl(prey(), hunter(weapons=[AXE]))
    assert advice(weak)[0] == "dodge"
    assert advice(weak.next_round(2, 1).stand())[0] == "bolt"
    strong = brawl(prey(strength=8, combat=6, weapons=[AXE]), hunter())
    assert advice(strong.next_round(2, 1).stand())[0] == "attack"


@pytest.mark.parametrize(("weapons", "action"), [([], "dive"), (["Cannon"], "decline")])
def test_as_19_it_dives_when_the_cover_is_worth_more_than_its_own_attack(weapons, action):
    target = hunter(weapons=weapons, strength=8 if weapons else 2, agility=9 if weapons else 3)
    scene = brawl(prey(weapons=[PISTOL]), target, cover=2, range="short").act("attack")
    assert advice(scene, "Slasher")[0] == action


@pytest.mark.parametrize(("weapons", "action"), [([], "abduct"), ([AXE], "attack")])
def test_as_15_it_abducts_a_runner_whom_it_could_hardly_hurt(weapons, action):
    victim = prey(strength=1, agility=1, combat=1, armour=8)
    scene = brawl(hunter(strength=6, weapons=weapons), victim)
    assert advice(scene, "Slasher")[0] == action


def test_it_uses_the_powers_that_help_where_it_is():
    def chosen(scene, actor):
        action, values = advice(scene, actor)
        return values.get("power", action)

    assert chosen(Scene("short-chase", trucker(), dog()).act("start"), "Trucker") == "activate"
    assert (
        chosen(Scene("hide-and-seek", clown("quarry"), dog()).start(), "Clown")
        == "Hide From Notice"
    )
    assert chosen(brawl(clown(wounds=4), barman("quarry")), "Clown") == "Revive the Flesh"
    fight = brawl(trucker(), clown(secrecy="open"))
    assert advice(fight, "Trucker")[1].items() >= {"power": "Vigor", "points": 4}.items()
    assert advice(fight.use("Vigor", points=4), "Trucker")[1]["weapon"] == "Knife"
    witch = prey(powers=["Fire Starter"], logic=6, research=6)
    assert chosen(brawl(witch, hunter(), range="short"), "Nurse") == "Fire Starter"


def only_attacking(game, knows, offers):
    """Advice that bolts or else attacks, and never dodges, dives, abducts or uses a power."""
    by_action = {offer.action: offer for offer in offers}
    if plain := by_action.get("bolt") or by_action.get("attack"):
        return plain, {}
    return RULESET.advise(
        game,
        knows,
        [o for o in offers if o.action in ("reroll", "keep")]
        or [o for o in offers if o.passes or o.action in ("stunt", "match", "untangle")],
    )


@pytest.mark.parametrize("side", ["quarry", "pursuer"])
def test_it_clearly_beats_only_attacking_from_either_side_of_a_fight(monkeypatch, side):
    def share(clever):
        def advise(game, knows, offers):
            actor = offers[0].actor
            is_clever = actor is None or game.character(actor).side == clever
            return (RULESET.advise if is_clever else only_attacking)(game, knows, offers)

        monkeypatch.setitem(rulesets(), RULESET.id, replace(RULESET, advise=advise))
        endings = [play_out(start, FairDice(Random(seed)))[0].scene.outcome for seed in range(30)]
        return sum((ending == "caught") == (side == "pursuer") for ending in endings) / 30

    gifts = {"powers": ["Vigor", "Quickness"], "potency": 1, "weapons": [AXE]}
    start = Position().after(
        open_encounter(scenario("close-quarters", prey(**gifts), hunter(**gifts)))
    )
    assert share(side) > share(None) + 0.2
