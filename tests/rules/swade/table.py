"""Small scenes on a row of cards. Hero drives Car and Cop drives Cruiser, with d8s and no Bennies.

A roll's faces are the trait die's and then the Wild Die's.
"""

from tests.rules.steel_horizons.road import Road, StackedDeck, person, scenario

# Card 3, where the quarry starts, is a Heart. Cards 1, 4, 5 and 6 are the other kinds.
ROW = ("2S", "3H", "4H", "5D", "6C", "Joker", "8H", "9H", "10H")


class _NoClubs(StackedDeck):
    def draw(self, draw):
        plain = [lot for lot in draw.lots if lot != "Joker" and not lot.endswith("C")]
        return plain[-1] if plain and not self.lots else super().draw(draw)


class Table(Road):
    def start(self, cards=()):
        self.randomness = _NoClubs(0)
        return self.lots(*ROW, *cards).act("start")

    def place(self, party):
        return next(row.place for row in self.panels().chase.parties if row.name == party)

    def put(self, party, place):
        return self.act("set-place", target=party, place=place)

    @property
    def row_of_cards(self):
        return self.panels().chase.track.labels

    @property
    def usual(self):
        return [offer.action for offer in self.offers() if offer.usual]

    def with_club(self, *faces):
        """Ends the round, and deals the first party the highest card, which is a Club."""
        self.until(self.game.initiative.order[-1]).dice(*faces).end_turn("7C", "2D")
        assert not self.randomness.faces, f"faces were left over: {self.randomness.faces}"
        return self


def runner(name="Hero", side="quarry", **keys):
    return person(name, side=side, **keys)


AFOOT = runner(), runner("Cop", "pursuer")


def swade(cast, scene, options=None):
    return scenario(cast, scene, options or {}) | {"ruleset": "swade"}


def chase(*cast, cards=(), options=None, **scene):
    return Table(swade(cast, {"kind": "chase", **scene}, options)).start(cards)


def race(*cast, cards=(), **scene):
    return Table(swade(cast, {"kind": "race", **scene})).start(cards)
