"""Measures the autopilot against random choice."""

from random import Random

from getaway_projections.position import Position
from getaway_rules.engine.autopilot import awaited, choose
from getaway_rules.engine.engine import Engine
from getaway_rules.engine.randomness import FairDice
from getaway_rules.rulesets import rulesets
from getaway_rules.scenario.loader import open_encounter


def escapes(scenario, random_side, runs):
    """The share of runs in which the quarry escapes. One side may choose anything but to quit."""
    start, ruleset = Position().after(open_encounter(scenario)), rulesets()[scenario["ruleset"]]
    escaped = 0
    for seed in range(runs):
        position, random = start, Random(seed)
        while position.game.scene.outcome is None:
            engine = Engine(position)
            actor = awaited(engine.plays)[0]
            if actor and position.game.character(actor).side == random_side:
                own = [offer for offer in engine.plays if offer.actor == actor]
                own = [offer for offer in own if offer.action not in ("surrender", "give-up")]
                move = random.choice(own), {}
            else:
                move = choose(ruleset, position.game, engine.plays, actor)
            position = position.after(engine.play(*move, FairDice(random)))
        escaped += position.game.scene.outcome == "escaped"
    return escaped / runs
