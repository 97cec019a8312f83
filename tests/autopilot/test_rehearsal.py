from dataclasses import replace
from random import Random

import pytest
from rich.console import Console

from getaway_rules.engine.autopilot import movers
from getaway_rules.engine.randomness import FairDice
from getaway_rules.rehearsal.playout import play_out
from getaway_rules.rehearsal.tally import Tally, rehearse_once, share_of
from getaway_rules.rulesets import rulesets
from getaway_rules.steps import Offer, nothing
from getaway_server.autopilot import suggest
from getaway_server.catalogue import examples
from getaway_server.rehearsal.chart import chart
from tests.support.play import Play


def follow_advice(play):
    trial = suggest(play.offer_index, movers(play.offer_index.engine.plays)[0])
    play.take(next(row for row in play.offers() if row.id == trial.offer), trial.values)


def tallied(play, runs):
    position = play.timeline.head.position
    tally = Tally(position)
    for run in range(runs):
        tally.add(rehearse_once(position, 0, run))
    return tally


def rehearse(play, runs=20):
    return tallied(play, runs).report()


def drawn(play):
    console = Console(width=80, record=True)
    for part in chart(tallied(play, 1), play.game, 0, 80):
        console.print(part)
    return console.export_text()


@pytest.mark.parametrize("name", examples())
def test_a_run_ends_just_as_the_same_dice_would_at_a_table(name):
    play = Play(examples()[name], seed=3)
    rehearsed, _ = play_out(play.timeline.head.position, FairDice(Random(3)))
    while play.game.scene.outcome is None:
        follow_advice(play)
    assert rehearsed == play.game


def test_each_run_and_each_seed_has_dice_of_its_own():
    position = Play(examples()["chimney-row"]).timeline.head.position

    def rounds(seed):
        return [rehearse_once(position, seed, run).rounds for run in range(20)]

    assert len(set(rounds(0))) > 1
    assert rounds(0) == rounds(0) != rounds(1)


def test_a_run_goes_on_into_the_scene_that_a_rule_leads_to():
    position = Play(examples()["last-orders"]).timeline.head.position
    runs = (play_out(position, FairDice(Random(seed))) for seed in range(50))
    game, rounds = next(run for run in runs if run[0].scene.kind == "long-chase")
    assert game.scene.outcome
    assert rounds > game.initiative.round


def test_a_run_takes_up_an_action_that_is_waiting_for_an_answer():
    play = Play(examples()["chimney-row"]).act("start").dice(1).act("leap")
    assert play.timeline.head.position.open
    rehearsed, _ = play_out(play.timeline.head.position, FairDice(Random(0)))
    while play.game.scene.outcome is None:
        follow_advice(play)
    assert rehearsed == play.game


def test_typed_dice_make_no_difference_even_while_a_roll_is_waiting():
    typed = Play(examples()["chimney-row"] | {"options": {"dice": "typed"}})
    rolled = rehearse(Play(examples()["chimney-row"]))
    assert rehearse(typed) == rolled
    assert typed.act("start").act("leap").offer("dice")
    assert rehearse(typed) == rolled


def test_a_chase_that_passes_100_rounds_is_undecided(monkeypatch):
    idle = replace(rulesets()["rooftops"], advise=lambda game, knows, offers: (offers[-1], {}))
    monkeypatch.setitem(rulesets(), "rooftops", idle)
    rehearsal = rehearse(Play(examples()["chimney-row"]), runs=2)
    assert (rehearsal.outcomes, rehearsal.rounds) == ({"undecided": 2}, {100: 2})


def test_so_is_an_endless_scene_with_no_rounds(monkeypatch):
    rooftops = rulesets()["rooftops"]
    wait = Offer("end-turn", "Wait", "Burglar", passes=True)
    dash = replace(rooftops.scenes["dash"], advance=nothing, offers=lambda game: [wait])
    monkeypatch.setitem(rulesets(), "rooftops", replace(rooftops, scenes={"dash": dash}))
    play = Play(examples()["chimney-row"])
    assert rehearse(play, runs=1).outcomes == {"undecided": 1}
    assert "Rounds" not in drawn(play)


def test_wrecks_and_wounds_are_those_at_the_end_of_whoever_is_on_stage():
    play = Play(examples()["ring-road"]).act("set-wounds", target="Coupe", wounds=4)
    tally = tallied(play, runs=2)
    rehearsal = tally.report()
    assert sum(tally.fates()["Coupe"].values()) == 1
    assert (rehearsal.wrecks["Coupe"], rehearsal.wounds["Coupe"]) == (1, 4)
    assert {"Black Bike", "Bounty Hunter"}.isdisjoint(rehearsal.wounds | rehearsal.wrecks)


@pytest.mark.parametrize(
    ("times", "runs", "margin"), [(500, 1000, 0.0309), (10, 10, 0.2775), (0, 1000, 0.0038)]
)
def test_the_margin_covers_wilsons_interval(times, runs, margin):
    assert share_of(times, runs).margin == pytest.approx(margin, abs=0.0001)


def test_the_chart_shows_a_title_as_text_and_names_who_was_left_out():
    play = Play(examples()["chimney-row"] | {"title": "[bold]Row[/bold] :fire:"})
    text = drawn(play)
    assert text.startswith("[bold]Row[/bold] :fire:: 1 run")
    assert "Hidden, and so left out: Sweep." in text
