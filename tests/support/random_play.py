"""Random choices among whatever is on offer, the GM's tools included."""

import os
from contextlib import suppress
from copy import deepcopy

from getaway_rules.steps import RefusedError
from getaway_server.catalogue import examples, rulebooks

SEEDS = range(int(os.environ.get("GETAWAY_SEEDS", "4")))
# These would end most games within a few moves.
_RARE = {"end-scene", "new-scene", "load-scenario", "surrender", "remove"}


def check_offers(play):
    offers = play.offers()
    assert len(play.offer_index.plays) == len(play.offer_index.engine.plays), (
        "two offers share an id"
    )
    if play.game.scene.outcome is None:
        assert any(offer.passes for offer in offers), "a dead end"
    _check_passes(offers)
    if question := play.offer_index.engine.question:
        assert question.ask.topic != "outdated", "an action came out differently when run again"
        assert {offer.actor for offer in offers} == {question.ask.actor}
        assert any(offer.passes for offer in offers)
    for offer in offers:
        assert offer.actor is None or offer.actor in play.game.characters
        assert offer.actor is None or not play.game.hidden(offer.actor)
        for field in offer.fields:
            assert field.type != "choice" or field.default in [c.value for c in field.choices]


def _check_passes(offers):
    """A pass is the choice that does least, so nobody has two, and it is an action of its own."""
    passes = [offer for offer in offers if offer.passes]
    assert len({offer.actor for offer in passes}) == len(passes), "somebody has two ways to pass"
    others = {offer.action for offer in offers if not offer.passes}
    for offer in passes:
        assert offer.action not in others, f"{offer.action} both passes and does not"


def seeds_of(name):
    """A quarter as many, and others for each example: for the tests that cost most."""
    return [seed + [*examples()].index(name) for seed in range(len(SEEDS) // 4)]


def example(name, seed):
    """Every other seed plays with real dice."""
    scenario = deepcopy(examples()[name])
    scenario.setdefault("options", {})["dice"] = ("server", "typed")[seed % 2]
    return scenario


def _pick(offers, random):
    return random.choices(offers, [0.1 if offer.action in _RARE else 1 for offer in offers])[0]


def random_values(offer, random):
    values = {}
    for field in offer.fields:
        if random.random() < 0.3:
            continue
        if field.type == "choice":
            values[field.name] = random.choice(field.choices).value
        elif field.type == "int":
            values[field.name] = random.randint(field.min, field.max)
        elif field.type == "bool":
            values[field.name] = random.random() < 0.5
    if offer.dice and random.random() < 0.7:
        values["faces"] = [random.randint(1, sides) for sides in offer.dice]
    return values


def play_at_random(play, random):
    offer = _pick(play.offers(), random)
    play.take(offer, random_values(offer, random))


def correct_at_random(play, random):
    """A tool may refuse what makes no sense, but only with a reason."""
    tool = _pick(play.offers(kind="gm"), random)
    values = random_values(tool, random)
    for field in tool.fields:
        if field.type in ("character", "vehicle", "scene", "options", "scenario"):
            values[field.name] = _random_form(play, tool, field.type, random)
    with suppress(RefusedError):
        play.take(tool, values)


def turn_time_at_random(play, random):
    with suppress(RefusedError):
        random.choice([play.undo, play.undo, play.redo, lambda: _rewind(play, random)])()


def _rewind(play, random):
    play.rewind(random.randint(max(1, play.seq - 12), play.seq))


def _random_form(play, tool, kind, random):
    game, rulebook = play.game, rulebooks()[play.game.ruleset]
    side = {"side": random.choice(["quarry", "pursuer"])}
    if kind in ("scene", "scenario"):
        scenario = random.choice([e for e in examples().values() if e["ruleset"] == game.ruleset])
        return scenario["scene"] if kind == "scene" else scenario
    if kind == "options":
        name, described = random.choice(list(rulebook.options["properties"].items()))
        flag = [True, False] if described.get("type") == "boolean" else [0]
        return {name: random.choice(described.get("enum", flag))}
    if tool.action.startswith("edit"):
        return side
    stock = rulebook.stock_characters if kind == "character" else rulebook.stock_vehicles
    entry = {**random.choice(stock or [{"top_speed": "9 mph"}]), **side, "name": f"Late {play.seq}"}
    if kind == "vehicle" and game.characters:
        entry["driver"] = random.choice(list(game.characters))
    return entry
