"""The same moment twice, with other values under every secret key of each masked sheet."""

from itertools import chain
from random import Random

import pytest
from msgspec.structs import replace

from getaway_events.cast import Speed, Vehicle
from getaway_projections.position import Position
from getaway_rules.engine.offers import OfferIndex
from getaway_rules.rulesets import rulesets
from getaway_server.catalogue import examples
from getaway_server.views.screen import panels_at
from tests.support.play import Play, player
from tests.support.random_play import SEEDS, example, play_at_random
from tests.support.secrets import SECRET
from tests.support.sheet_forms import form_of, secret_keys, with_other

MOVES = 60


def other_sheets(game, random):
    """Free texts become abilities that work, where the ruleset has any."""
    catalogue = rulesets()[game.ruleset].catalogue
    abilities = catalogue(game.abilities).abilities.values() if catalogue else ()
    names = [ability.name for ability in abilities if ability.effects]

    def words():
        return random.choice(names) if names else f"{SECRET} {random.randrange(1000)}"

    def other(name):
        sheet, form = game.actor(name).sheet, form_of(game, name)
        for key in secret_keys(form):
            sheet = with_other(sheet, form, key, random, words)
        return sheet

    return {name: other(name) for name in (*game.characters, *game.vehicles)}


def with_sheet(actor, sheet):
    """The numbers that every ruleset has change too."""
    speed = actor.top_speed and Speed(actor.top_speed.value * 3, actor.top_speed.unit)
    if isinstance(actor, Vehicle):
        handling = sheet.get("handling", actor.handling)
        return replace(actor, sheet=sheet, top_speed=speed, handling=handling)
    return replace(actor, sheet=sheet, top_speed=speed, points=actor.points + 1)


def with_sheets(moment, viewer, sheets):
    """An open action is run again from the game before it, so that game changes as well."""

    def changed(game):
        characters, vehicles = (
            {n: a if viewer.knows(game, n) else with_sheet(a, sheets[n]) for n, a in cast.items()}
            for cast in (game.characters, game.vehicles)
        )
        return replace(game, characters=characters, vehicles=vehicles)

    actions = tuple(replace(each, before=changed(each.before)) for each in moment.position.open)
    return replace(moment, position=Position(changed(moment.game), actions))


def outcome_aside(panels):
    """An answer's label, advice and dice follow from how the roll came out, which is no secret."""
    offers = tuple(replace(row, label="", usual=False, dice=()) for row in panels.offers)
    return replace(panels, offers=offers)


def compare(play, viewer, sheets):
    """Says whether it could: other numbers may not lead to the open question at all."""
    other = with_sheets(play.timeline.head, viewer, sheets)
    shown = panels_at(play.timeline, other, viewer)
    if not other.position.open:
        assert shown == play.panels(viewer)
    elif OfferIndex(other).engine.question.ask.topic == "outdated":
        return False
    else:
        assert outcome_aside(shown) == outcome_aside(play.panels(viewer))
    return True


def kind_of_moment(play, viewer):
    when = "question" if play.timeline.head.position.open else "turn"
    return f"{when} with odds" if any(row.preview for row in play.offers(viewer)) else when


@pytest.mark.parametrize("name", examples())
def test_no_offer_or_odds_of_a_player_follows_from_masked_numbers(name):
    met, compared = set(), set()
    for seed in SEEDS:
        play, random = Play(example(name, seed), seed), Random(seed)
        sheets = other_sheets(play.game, random)
        while play.offers() and play.seq < MOVES:
            for actor in {offer.actor for offer in play.offers()} - {None}:
                if play.game.character(actor).player:
                    met.add(kind := kind_of_moment(play, player(actor)))
                    # A kind that is seldom met gets further sheets, until some lead to it.
                    more = range(0 if kind in compared else 20)
                    tries = chain([sheets], (other_sheets(play.game, Random(n)) for n in more))
                    if any(compare(play, player(actor), each) for each in tries):
                        compared.add(kind)
            play_at_random(play, random)
    assert met
    assert compared == met
