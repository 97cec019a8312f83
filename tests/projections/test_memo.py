"""Caches go by the values of their inputs, so none can change an answer."""

from dataclasses import replace

import pytest
from msgspec import Struct, structs

from getaway_projections.memo import Memo
from getaway_projections.viewer import GM
from getaway_rules.forms import as_form
from getaway_rules.memo import per_cast, per_game
from getaway_rules.rulesets import rulesets
from getaway_rules.steps import Offer
from getaway_server.catalogue import examples
from getaway_server.views.replay import past_panels
from tests.support.play import Play


def test_a_memo_computes_again_only_for_unequal_inputs():
    memo = Memo()
    first = memo.get(([1],), object)
    assert memo.get(([1],), object) is first
    assert memo.get(([2],), object) is not first


def test_a_form_is_read_by_its_value():
    class Sheet(Struct):
        legs: int

    stored = {"legs": 2}
    assert as_form(stored, Sheet) is as_form({"legs": 2}, Sheet)
    stored["legs"] = 4
    assert as_form(stored, Sheet).legs == 4


@pytest.mark.parametrize("cached", [per_game, per_cast])
def test_a_game_shares_its_results_and_a_reordered_one_does_not(cached):
    names = cached(lambda game: list(game.characters))
    game = Play(examples()["ring-road"]).game
    reordered = structs.replace(game, characters=dict(reversed(game.characters.items())))
    assert names(game) is names(game)
    assert names(reordered) == names(game)[::-1]


def test_results_for_a_cast_outlast_a_mark_and_cannot_depend_on_one():
    game = Play(examples()["ring-road"]).game
    marked = structs.replace(game, marks={("Courier", "turn"): ()})
    names, marks = per_cast(lambda g: list(g.characters)), per_game(lambda g: len(g.marks))
    assert names(game) is names(marked)
    assert (marks(game), marks(marked)) == (len(game.marks), 1)
    with pytest.raises(AttributeError):
        per_cast(lambda g: g.mark("Courier", "turn"))(marked)


def test_a_change_rebuilds_only_the_tools_that_depend_on_it():
    play = Play(examples()["ring-road"]).act("start").pass_questions()
    before = {row.action: row for row in play.offers(kind="gm")}
    play.act("set-card", target=play.game.initiative.order[0], card="2C").pass_questions()
    rebuilt = {row.action for row in play.offers(kind="gm") if row is not before[row.action]}
    assert rebuilt == {"set-card", "call-roll"}  # the second reads the game when it is used


def test_a_ruleset_that_understates_what_its_tools_read_still_gets_fresh_ones(monkeypatch):
    def tools(game):
        return [Offer("count", f"Round {game.initiative.round}", None)]

    ruleset = replace(rulesets()["steel-horizons"], tools=tools, tools_read=lambda game: None)
    monkeypatch.setitem(rulesets(), ruleset.id, ruleset)
    play = Play(examples()["ring-road"])
    assert play.offer("count").label == "Round 0"
    assert play.act("start").offer("count").label == "Round 1"


def test_a_replay_logs_offers_that_cannot_be_listed_and_goes_on(monkeypatch, caplog):
    timeline = Play(examples()["ring-road"]).timeline
    broken = replace(rulesets()["steel-horizons"], tools=lambda game: 1 / 0)
    monkeypatch.setitem(rulesets(), broken.id, broken)
    assert past_panels(timeline, timeline.head, GM).offers == ()
    assert "ZeroDivisionError" in caplog.text
