"""Small scenes, played with dice that are scripted by their hits."""

from collections import deque

from getaway_projections.viewer import GM
from getaway_rules.rulesets.after_sundown.traits import Traits
from tests.support.play import LoadedDice, Play

USUAL = {"strength": 3, "agility": 3, "intuition": 3, "willpower": 2}
USUAL |= {"athletics": 3, "combat": 2, "drive": 3, "larceny": 1, "perception": 2, "stealth": 1}
AXE = {"name": "Axe", "damage": 4}
PISTOL = {"name": "Pistol", "damage": 4, "accurate": "near", "reach": "way-out"}


class Hits(LoadedDice):
    """Each roll gets the next number of hits that is lined up."""

    def __init__(self):
        super().__init__(0)
        self.hits, self.throws = deque(), []

    def throw(self, throw):
        assert self.hits, f"no hits are lined up for {throw}"
        hits, dice = self.hits.popleft(), len(throw.sides)
        assert hits <= dice, f"{throw} cannot give {hits} hits"
        self.throws.append(throw)
        return (5, 6) * (hits // 2) + (5,) * (hits % 2) + (4,) * (dice - hits)


def person(name, side=None, **keys):
    """Keys that are traits go among the traits."""
    traits = {key: keys.pop(key) for key in Traits.__struct_fields__ if key in keys}
    return {"name": name, "side": side, "traits": USUAL | traits, **keys}


def prey(name="Nurse", **keys):
    return person(name, "quarry", player=True, **keys)


def hunter(name="Slasher", **keys):
    return person(name, "pursuer", **keys)


def vehicle(name, side, driver, top_speed="120 km/h", **keys):
    return {"name": name, "side": side, "driver": driver, "top_speed": top_speed, **keys}


def scenario(kind, *cast, options=None, **settings):
    return {
        "title": "A test",
        "ruleset": "after-sundown",
        "scene": {"kind": kind, **settings},
        "options": options or {},
        "characters": [entry for entry in cast if "traits" in entry],
        "vehicles": [entry for entry in cast if "traits" not in entry],
    }


class Scene(Play):
    def __init__(self, kind, *cast, **settings):
        super().__init__(scenario(kind, *cast, **settings))
        self.randomness = Hits()

    def hits(self, *hits):
        self.randomness.hits += hits
        return self

    def start(self, *scores):
        return self.hits(*scores).act("start")

    def stand(self):
        """All who have yet to declare a move stay put."""
        while self.actors("declare-move"):
            self.act("decline")
        return self

    def until(self, action, actor=None):
        """Pass until this is on offer."""
        while not (found := self.actors(action)) or actor not in (None, *found):
            self.pass_once()
        return self

    def next_round(self, *scores):
        was = self.game.initiative.round
        self.hits(*scores)
        while self.game.initiative.round == was:
            self.pass_once()
        return self

    def actors(self, action):
        return [offer.actor for offer in self.offers() if offer.action == action]

    def actions(self, actor):
        return {offer.action for offer in self.offers() if offer.actor == actor}

    def preview(self, action, actor=None, viewer=GM, /, **values):
        return self.offer_index.preview(viewer, self.offer(action, actor).id, values)

    def pool(self, action, actor=None, /, **values):
        return int(self.preview(action, actor, **values).roll.split()[0])

    def needs(self, action, actor=None, /, **values):
        return int(self.preview(action, actor, **values).roll.split(" against ")[1].split()[0])

    def field(self, action, name, actor=None):
        return next(field for field in self.offer(action, actor).fields if field.name == name)

    def choices(self, action, name, actor=None):
        return [choice.value for choice in self.field(action, name, actor).choices]

    def points(self, name):
        return self.game.character(name).counters["Power Points"]

    def boxes(self, name):
        return self.game.actor(name).boxes

    def use(self, power, actor=None, /, **values):
        return self.act("activate", actor, power=power, **values)

    def called(self, name, attribute, skill, **values):
        """The dice of a test that the GM calls for."""
        return self.pool("call-roll", target=name, attribute=attribute, skill=skill, **values)

    def conditions(self, name):
        return set(self.game.actor(name).conditions)

    @property
    def rolled(self):
        """Who rolled how many dice, in order."""
        return [(throw.actor, len(throw.sides)) for throw in self.randomness.throws]

    @property
    def leads(self):
        return {row.pursuer: row.lead for row in self.panels().chase.leads}

    @property
    def outcome(self):
        return self.game.scene.outcome


def on_foot(quarry=None, pursuer=None, kind="long-chase", **settings):
    return Scene(kind, prey(**quarry or {}), hunter(**pursuer or {}), **settings)


def fight(*cast, scores=(1, 2), **settings):
    """Close quarters, just after initiative. The Slasher is the quicker, unless told otherwise."""
    cast = cast or (prey(), hunter(weapons=[AXE, PISTOL]))
    return Scene("close-quarters", *cast, **settings).start(*scores)


def convoy(kind="long-chase", passengers=(), **settings):
    """A car, with a slower truck and a faster hearse behind it."""
    return Scene(
        kind,
        prey(),
        *(prey(name) for name in passengers),
        hunter("Wrecker"),
        hunter("Undertaker"),
        vehicle("Car", "quarry", "Nurse", "140 km/h", passengers=list(passengers)),
        vehicle("Truck", "pursuer", "Wrecker"),
        vehicle("Hearse", "pursuer", "Undertaker", "160 km/h"),
        **settings,
    )
