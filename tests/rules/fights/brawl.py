"""Small fights for given / when / then tests. Everybody has d8s, Parry 6 and a knife."""

from tests.rules.steel_horizons.road import KNIFE, Road, person

MISS = (2, 1)  # a Wild Card's trait die and Wild Die that miss Parry 6 even with +3
HARMLESS = (1, 1)  # a knife's damage dice


def hero(*edges, name="Hero", **keys):
    return person(name, **{"side": "quarry", "weapons": [KNIFE], "edges": list(edges)} | keys)


def thug(*edges, name="Thug", **keys):
    return hero(*edges, name=name, **{"side": "pursuer"} | keys)


def thugs(count, **keys):
    return [thug(name=f"Thug {n}", **keys) for n in range(1, count + 1)]


class Brawl(Road):
    def engaged(self, name):
        pairs = ((row.name, row.other) for row in self.panels().chase.engaged)
        return [other for pair in pairs if name in pair for other in pair if other != name]

    def engage(self, name, *foes):
        for foe in foes:
            self.act("set-engaged", target=foe, foe=name)
        return self

    def moves(self):
        """The labels of the moves on offer."""
        return [offer.label for offer in self.offers() if offer.action == "move"]

    def move(self, label, *faces, **values):
        (offer,) = (o for o in self.offers() if o.action == "move" and o.label.startswith(label))
        self.dice(*faces).take(offer, values)
        assert not self.randomness.faces, f"faces were left over: {self.randomness.faces}"
        return self

    def gap(self, name="Hero", other="Thug"):
        game = self.game
        return abs(game.scene.places[game.party_of(name)] - game.scene.places[game.party_of(other)])

    def boosts(self, name):
        return [effect.name for effect in self.game.actor(name).effects]


def scenario(cast, scene, options=None):
    return {
        "title": "Test",
        "ruleset": "steel-horizons",
        "scene": scene,
        "options": options or {},
        "characters": [entry for entry in cast if "driver" not in entry],
        "vehicles": [entry for entry in cast if "driver" in entry],
    }


def prepared(*cast, options=None, **scene):
    scene = {"kind": "fight", "lead": "close"} | scene
    return Brawl(scenario(cast or (hero(), thug()), scene, options))


def fight(*cast, **scene):
    """A fight at close range that has begun. Turns go in the order of the cast."""
    return prepared(*cast, **scene).start()
