"""Force and Ram (CH-10, CH-11)."""

from collections.abc import Iterator

from getaway_events.action import Values
from getaway_projections.game import Game
from getaway_rules.fields import choice
from getaway_rules.steps import Context, Offer, Rule
from getaway_rules.systems.savage_worlds import stats
from getaway_rules.systems.savage_worlds.actions.turn import Turn
from getaway_rules.systems.savage_worlds.chases.maneuvers import plan_clash
from getaway_rules.systems.savage_worlds.checks import Plan
from getaway_rules.systems.savage_worlds.harm.damage import Blow
from getaway_rules.systems.savage_worlds.harm.hits import trade_blows
from getaway_rules.systems.savage_worlds.parties import driver, kind
from getaway_rules.systems.savage_worlds.rolls import contest

from .bumps import bump
from .groups import with_group_rolls
from .maneuvers import direction_field, step
from .trouble import critical_failure


def collision_offers(turn: Turn) -> Iterator[Offer]:
    game, name = turn.game, turn.name
    if not (close := [other for other in turn.rivals if not turn.distances[other]]):
        return
    yield turn.roll(
        "force",
        "Force",
        "CH-10",
        _plan,
        _force,
        choice("target", "Whom", close),
        direction_field("Bump it", "backward"),
        says=lambda values: f"{name} tries to force {values['target']} off course",
    )
    targets = [other for other in close if kind(game, other) != "mount"]
    if targets and kind(game, turn.party) != "mount":
        yield turn.roll(
            "ram",
            "Ram",
            "CH-11",
            _plan,
            _ram,
            choice("target", "Whom", targets),
            says=lambda values: f"{name} tries to ram {values['target']}",
        )


def _plan(game: Game, name: str, values: Values) -> Plan:
    return with_group_rolls(game, plan_clash(game, name, values))


def _force(context: Context, name: str, values: Values, plan: Plan) -> Rule[None]:
    result = yield from contest(context, plan, "attempt to force")
    if result.won:
        yield from bump(context, values["target"], step(values))
    if result.raises:
        yield from critical_failure(context, values["target"])


def _ram(context: Context, name: str, values: Values, plan: Plan) -> Rule[None]:
    party, target = context.game.party_of(name), values["target"]
    result = yield from contest(context, plan, "ram")
    if result.won and (game := context.game).in_play(party):
        blow = _ram_blow(game, party, target, attacker=party, raised=result.raises > 0)
        yield from trade_blows(context, blow, _ram_blow(game, target, party, attacker=party))


def _ram_blow(game: Game, party: str, target: str, *, attacker: str, raised: bool = False) -> Blow:
    """Return the damage that one side of a ram deals to the other.

    The dice for speed come from the attacker's sheet, so in the defender's blow they are a secret
    of its target's, as the dice for Toughness are in both.
    """
    own, theirs = stats.toughness(game, party), stats.toughness(game, target)
    mph = round(stats.speed(game, attacker), 3)  # a speed in other units has a rounding error
    fast = ("60 mph or more",) * (mph >= 60) + ("over 120 mph",) * (mph > 120)
    tough = ("tougher",) * (own > theirs) + ("twice as tough",) * (own >= 2 * theirs)
    open_dice, secret_dice = (fast, tough) if party == attacker else ((), fast + tough)
    by_scale = max(1, 2 + stats.scale(game, party) // 2)
    return Blow(
        what="ram damage",
        sides=(6,) * (by_scale + len(open_dice)),
        target=target,
        dealer=driver(game, party),
        vehicle=party if party in game.vehicles else None,
        notes=(f"{by_scale}d6 for its Size", *open_dice),
        facts=frozenset(["ram"]),
        raised=raised,
        compared=secret_dice,
        heavy=stats.has_heavy_armor(game, party),
        crew="shaken",
    )
