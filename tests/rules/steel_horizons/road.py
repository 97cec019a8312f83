"""Small scenes for given / when / then tests. Everybody is an open Wild Card with no Bennies."""

from getaway_events.action import Thrown
from getaway_events.dice import Rolled
from getaway_projections.viewer import GM
from tests.support.play import LoadedDice, Play

PISTOL = {"name": "Pistol", "range": [12, 24, 48], "damage": "2d6"}
RIFLE = {"name": "Rifle", "range": [24, 48, 96], "damage": "2d8", "ap": 2}
KNIFE = {"name": "Knife", "damage": "str+d4"}
_TRAITS = dict.fromkeys(
    ("agility", "spirit", "strength", "vigor", "athletics", "driving", "fighting", "shooting"), "d8"
)


def person(name, traits=None, **keys):
    plain = {"name": name, "wild_card": True, "secrecy": "open", "bennies": 0, "toughness": 6}
    return plain | {"traits": _TRAITS | (traits or {})} | keys


def vehicle(name, side, driver, *passengers, **keys):
    plain = {"name": name, "side": side, "secrecy": "open", "top_speed": "100 mph", "toughness": 11}
    return plain | {"driver": driver, "passengers": list(passengers)} | keys


def car(*passengers, **keys):
    return vehicle("Car", "quarry", "Hero", *passengers, **keys)


def cruiser(*passengers, **keys):
    return vehicle("Cruiser", "pursuer", "Cop", *passengers, **keys)


def scenario(cast, scene, options):
    """Hero is in Car and Cop in Cruiser, unless the cast says otherwise. Crews are filled in."""
    vehicles = [entry for entry in cast if "driver" in entry]
    people = {entry["name"]: entry for entry in cast if "driver" not in entry}
    for usual in (car(), cruiser()):
        aboard = [name for v in vehicles for name in (v["driver"], *v["passengers"])]
        if usual["driver"] not in aboard and "side" not in people.get(usual["driver"], ()):
            vehicles.append(usual)
    vehicles.sort(key=lambda entry: entry["side"] == "pursuer")
    for entry in vehicles:
        for name in filter(None, (entry["driver"], *entry["passengers"])):
            people.setdefault(name, person(name))
    return {
        "title": "Test",
        "ruleset": "steel-horizons",
        "scene": scene,
        "options": options,
        "vehicles": vehicles,
        "characters": list(people.values()),
    }


class StackedDeck(LoadedDice):
    """Deals from the Ace down, so turns go in the order of the cast: vehicles, then runners."""

    def draw(self, draw):
        plain = [lot for lot in draw.lots if lot != "Joker"]
        return plain[-1] if plain and not self.lots else super().draw(draw)


class Road(Play):
    def start(self, cards=()):
        self.randomness = StackedDeck(0)
        return self.lots(*cards).act("start")

    @property
    def up(self):
        return next(offer.actor for offer in self.offers() if offer.passes)

    def until(self, name):
        while self.up != name:
            self.end_turn()
        return self

    def end_turn(self, *cards):
        return self.lots(*cards).act("end-turn")

    def next_turn(self, name):
        return self.end_turn().until(name)

    def roll(self, action, *faces, **values):
        """Takes an offer, which must use exactly these faces."""
        self.dice(*faces).act(action, **values)
        assert not self.randomness.faces, f"faces were left over: {self.randomness.faces}"
        return self

    def give(self, target, condition):
        return self.act("set-condition", target=target, condition=condition)

    def wound(self, target, wounds):
        return self.act("set-wounds", target=target, wounds=wounds)

    def actions(self, actor=None):
        return {offer.action for offer in self.offers() if offer.actor == (actor or self.up)}

    def choices(self, action, field):
        (found,) = (each for each in self.offer(action).fields if each.name == field)
        return [choice.value for choice in found.choices]

    def preview(self, action, viewer=GM, **values):
        return self.offer_index.preview(viewer, self.offer(action).id, values)

    def modifiers(self, action, **values):
        return {m.name: m.value for m in self.preview(action, **values).modifiers}

    def events(self, kind):
        moments = reversed(list(self.timeline.live(self.timeline.head.tip)))
        return [e for moment in moments for e in moment.game_events if isinstance(e, kind)]

    def rolls(self):
        return [event.roll for event in self.events(Rolled)]

    def thrown(self, purpose=None):
        """The sides of each throw so far."""
        return [e.sides for e in self.events(Thrown) if purpose in (None, e.purpose)]

    def lead(self, quarry="Car", pursuer="Cruiser"):
        return self.game.scene.leads[quarry, pursuer]

    def has(self, name):
        return set(self.game.actor(name).conditions)

    def wounds(self, name):
        return self.game.actor(name).wounds

    def bennies(self, name):
        return self.game.character(name).points

    def cards(self):
        return {row.name: row.card for row in self.panels().initiative.order}

    def row(self, name):
        return next(row for row in self.panels().vehicles if row.name == name)

    @property
    def outcome(self):
        return self.game.scene.outcome


def chase(*cast, lead="close", cards=(), **options):
    return Road(scenario(cast, {"kind": "chase", "lead": lead}, options)).start(cards)


def race(*cast, scene=None, **options):
    return Road(scenario(cast, {"kind": "race", **(scene or {})}, options)).start()
