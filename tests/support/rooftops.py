"""The engine is tested on the smallest ruleset, so that no real one's changes can break these."""

from copy import deepcopy

from getaway_server.catalogue import examples
from tests.support.play import Play


def chimney_row(**options):
    return deepcopy(examples()["chimney-row"]) | {"options": options}


def started(**options):
    """It is the Burglar's turn, on roof 2."""
    return Play(chimney_row(**options)).act("start")


def asked_to_scramble():
    """The Burglar has missed a leap, and may spend Nerve."""
    return started().dice(1).act("leap")


def actions(play):
    return [(offer.actor, offer.action) for offer in play.offers()]
