"""The time between scenes: natural healing, and giving back Edge and Power Points (AS-46)."""

from collections.abc import Iterator
from functools import partial
from typing import Final

from msgspec.structs import replace

from getaway_events.action import Values
from getaway_events.dice import Modifier
from getaway_events.wire.offers import Preview
from getaway_projections.game import Game
from getaway_projections.journal.telling import RULING
from getaway_rules import happen
from getaway_rules.campaign.party import party_of
from getaway_rules.campaign.recovery import RECOVERY, WHOLE_PARTY
from getaway_rules.fields import advanced, choice, flag, number
from getaway_rules.forms import as_form
from getaway_rules.ruleset import Downtime
from getaway_rules.steps import Context, Knows, Offer, Rule

from .conditions import DEAD, FAST, MISHAPS, STANCES, has, is_pinned, unhidden
from .dice import EDGE, passes, roll
from .pools import Test, dice_in, preview
from .powers import points
from .sheets import Switches, trait
from .wounds import fill

DOWNTIME: Final = Downtime(
    passing=(*MISHAPS, *STANCES, FAST),
    refreshes_points=lambda game: as_form(game.options, Switches).edge_refresh == "session",
)

_HEALED: Final = 2  # marks in each period of rest
# What a failed Healing Test leaves of the two marks that would have healed, by their kind.
_FESTERS: Final = {"N": "L", "L": "A"}
_HEALING: Final = (
    number("threshold", "Threshold", 1, 1, 6),
    advanced(number("modifier", "More or fewer dice", 0, -20, 20)),
)
_REFILL: Final = (
    flag("edge", "Refresh Edge", default=True),
    choice("power_points", "Power Points", {"all": "All", "half": "Half", "none": "None"}),
)


def downtime_tools(game: Game) -> Iterator[Offer]:
    """Yield the tools for the time between scenes, unless one is running."""
    if game.scene.started and game.scene.outcome is None:
        return
    living = [name for name in unhidden(game) if not has(game, name, DEAD)]
    living.sort(key=lambda name: not game.characters[name].player)
    if hurt := [name for name in living if game.characters[name].wounds]:
        medics = {"": "Nobody"} | {name: name for name in living if not is_pinned(game, name)}
        yield Offer(
            "natural-healing",
            "Roll a Healing Test",
            None,
            _heal,
            fields=(choice("target", "Who", hurt), choice("medic", "Tended by", medics), *_HEALING),
            says=lambda values: f"{values['target']} takes time to heal",
            preview=partial(_odds, game),
            edits=RECOVERY,
        )
    if living:
        who = choice("target", "Whose", {WHOLE_PARTY: "The whole party"} | {n: n for n in living})
        label = "Give back Edge and Power Points"
        yield Offer("refill", label, None, _refill, fields=(who, *_REFILL), edits=RECOVERY)


def _team(game: Game, values: Values) -> tuple[Test, Test | None]:
    """Return the Healing Test, and that of whoever has the smaller pool and so assists (AS-5)."""
    patient, medic = values["target"], values["medic"]
    tests = [Test(patient, "healing", ("edge", "survival"), is_action=False)]
    if medic and medic != patient:
        tests.append(Test(medic, "care", ("logic", "medicine")))
    lead, *helper = sorted(tests, key=lambda test: -dice_in(game, test))
    modifiers = (Modifier("the GM's call", values["modifier"]),)
    return replace(lead, modifiers=modifiers, threshold=values["threshold"]), (*helper, None)[0]


def _odds(game: Game, knows: Knows, values: Values) -> Preview:
    test, helper = _team(game, values)
    shown = preview(game, test, knows)
    return replace(shown, caveat=f"before {helper.name}'s help") if helper else shown


def _heal(context: Context, values: Values) -> Rule[None]:
    """Play one period of rest for the lightest kind of mark, which heals soonest."""
    name, (test, helper) = values["target"], _team(context.game, values)
    if helper:
        lent = Modifier(f"{helper.name}'s help", (yield from roll(context, helper)))
        test = replace(test, modifiers=(*test.modifiers, lent))
    is_clean = yield from passes(context, test)
    if not (boxes := context.game.character(name).boxes):
        return
    lightest = boxes[-1]
    healed = _HEALED if is_clean or lightest in _FESTERS else 1
    left = boxes.replace(lightest, "", healed) + ("" if is_clean else _FESTERS.get(lightest, ""))
    yield from fill(context, name, "".join(sorted(left)), "healed" if is_clean else "it festers")


def _refill(context: Context, values: Values) -> Rule[None]:
    game = context.game
    party = [n for n in party_of(game) if n in game.characters and not has(game, n, DEAD)]
    for name in [values["target"]] if values["target"] else party:
        if values["edge"] and (gain := trait(game, name, "edge") - game.character(name).points) > 0:
            yield happen.gain_points(game, name, EDGE, gain, RULING)
        most = points.full(game, name)
        gains = {"all": most, "half": most // 2, "none": 0}
        yield from points.change(context, name, gains[values["power_points"]], RULING)
