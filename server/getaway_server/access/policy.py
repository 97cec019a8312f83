"""Decides who may do what. Sockets, HTTP routes and the autopilot all ask here.

Each function raises a `RefusedError` or returns. Whether a permitted command is legal in the game
is for the rules to say, and what somebody may see is in `visibility.py`.
"""

from typing import Final

from msgspec import Struct

from getaway_events.wire import commands
from getaway_projections.journal.telling import hears_of_rewind
from getaway_projections.numbers import Numbers
from getaway_projections.roster import Roster
from getaway_projections.timeline import Moment, Timeline
from getaway_projections.viewer import Viewer
from getaway_rules.engine.offers import OfferIndex, actor_in
from getaway_rules.rulesets import rulesets
from getaway_rules.scenario import spelling
from getaway_rules.steps import ForbiddenError, RefusedError, StaleError
from getaway_server.access.tokens import Identity

REVOKED: Final = "The GM has withdrawn this link or seat."
_GM_ONLY: Final = "Only the GM can do that."


class TakeSeat(Struct, frozen=True):
    """The command that a hello with a name stands for. No client can send it as a frame."""

    id: str
    name: str


class AskForSeat(Struct, frozen=True):
    """The command that a request for a seat stands for. It comes by HTTP, never as a frame."""

    id: str
    request: str
    seat: str
    leaving: str | None
    withdraw: bool


Command = commands.GameCommand | commands.TableCommand | TakeSeat | AskForSeat


class RevokedError(ForbiddenError):
    """The sender's link has been replaced, or their seat removed."""


def authorise(sender: Identity, command: Command, numbers: Numbers, offers: OfferIndex) -> None:
    """Refuse a command that the sender may not give now. `numbers` are the sender's own."""
    head = numbers.timeline.head
    if not sender.is_valid(head.roster):
        raise RevokedError(REVOKED)
    require_participant(sender)
    if isinstance(command, commands.GameCommand):
        if sender.autopilot:
            _require_unchanged(numbers.timeline, command.seen)
        viewer = Viewer.at(head.roster, sender.role, sender.seat)
        authorise_game_command(viewer, command, numbers, offers)
    elif isinstance(command, TakeSeat):
        _require_not_archived(head.roster)
        if head.roster.closed:
            raise ForbiddenError("The table is closed to newcomers. Ask the GM to open it.")
    elif isinstance(command, AskForSeat):  # also at a closed table, since this is no newcomer
        if not command.withdraw:
            _require_not_archived(head.roster)
    else:
        _authorise_table_command(sender, command, head)


def authorise_game_command(
    viewer: Viewer, command: commands.GameCommand, numbers: Numbers, offers: OfferIndex
) -> None:
    """Refuse a move, tool or change of time that is not this viewer's to make now."""
    roster = numbers.timeline.head.roster
    if viewer.role != "gm" and not isinstance(command, commands.Act):
        raise ForbiddenError("Only the GM can turn time. You can ask for a take-back.")
    _require_no_missed_rewind(numbers, viewer, command.seen)
    _require_not_archived(roster)
    if isinstance(command, commands.Act):
        authorise_offer(viewer, command.offer, offers)
        if roster.paused and viewer.role != "gm":
            raise RefusedError("The GM has paused the game.")


def authorise_offer(viewer: Viewer, offer_id: str, offers: OfferIndex) -> None:
    """Refuse to take or preview an offer that is somebody else's, or is not on offer.

    Whose it is follows from the id's text alone, so trying out ids reveals nothing.
    """
    if viewer.role == "spectator":
        raise ForbiddenError("Spectators cannot act.")
    if (actor := actor_in(offer_id)) is not None and not viewer.plays(actor or None):
        whose = "another character's player" if actor else "the GM"
        raise ForbiddenError(f"That is for {whose} to decide.")
    offers.find(offer_id)


def require_participant(identity: Identity) -> None:
    if identity.role == "spectator":
        raise ForbiddenError("Spectators can only watch.")


def require_gm(identity: Identity, refusal: str = _GM_ONLY) -> None:
    """Refuse anybody but the GM or a co-GM."""
    if identity.role != "gm":
        raise ForbiddenError(refusal)


def require_players_link(identity: Identity) -> None:
    if identity.role != "player" or identity.seat:
        raise ForbiddenError("A seat is asked for with the players' link.")


def require_own_seat_or_gm(identity: Identity, seat: str) -> None:
    if identity.seat != seat:
        require_gm(identity, "Only the GM can do that for another seat.")


def is_owner(identity: Identity) -> bool:
    """Return whether this is the GM's own link, which alone may see, replace or delete itself."""
    return identity.link == "gm"


def require_owner(identity: Identity, refusal: str) -> None:
    if not is_owner(identity):
        raise ForbiddenError(refusal)


def claimable(moment: Moment, seat: str, typed: str) -> str:
    """Return the exact name of the character that a seat asks for, if it may claim them."""
    game, roster = moment.game, moment.roster
    viewer = Viewer.at(roster, "player", seat)
    seen = [name for name in game.characters if viewer.sees(game, name)]
    if (name := spelling.find(typed, seen)) is None:
        # A hidden character gets the same answer as one who does not exist.
        raise RefusedError("There is no character of that name to claim.", "character")
    if not game.characters[name].player:
        raise ForbiddenError(f"{name} is the GM's character.")
    if (holder := roster.holders.get(name, seat)) != seat:
        raise ForbiddenError(f"{roster.seats[holder].name} plays {name}. Ask the GM.")
    if name not in viewer.characters and _would_cross_sides(moment, viewer, name):
        raise ForbiddenError(f"The sides keep secrets from each other. Ask the GM for {name}.")
    return name


def _would_cross_sides(moment: Moment, viewer: Viewer, name: str) -> bool:
    """Return whether claiming a character could give somebody the secrets of both sides.

    Once there are such secrets, a seat with no character may be an opponent's second seat, or one
    that has just given its character up. Only the GM can tell.
    """
    game, roster = moment.game, moment.roster
    secret = {kind for kind, scene in rulesets()[game.ruleset].scenes.items() if scene.secret_sides}
    side = game.characters[name].side
    opponents = [who for who in game.characters.values() if who.side != side]
    if viewer.characters:
        return bool(secret) and any(who.name in viewer.characters for who in opponents)
    return not secret.isdisjoint(moment.begun) and any(
        who.player or roster.named[who.name] in roster.ever_held
        for who in opponents
        if viewer.sees(game, who.name)
    )


def _authorise_table_command(
    sender: Identity, command: commands.TableCommand, head: Moment
) -> None:
    seat = sender.seat
    if sender.role == "player" and seat is None:
        raise ForbiddenError("Take a seat first: say hello with a name.")
    match command:
        case commands.Chat():
            if command.to is not None:
                require_gm(sender, "Players can whisper only to the GM.")
            _require_not_archived(head.roster)
        case commands.Claim() | commands.AskTakeBack() | commands.GiveDiscordId():
            if seat is None:
                raise RefusedError(
                    "That is for a player's seat. The GM already acts for everybody."
                )
            if not isinstance(command, commands.GiveDiscordId):
                _require_not_archived(head.roster)
            if isinstance(command, commands.Claim):
                claimable(head, seat, command.character)
        case commands.SetPreferences():
            if seat is None:
                raise RefusedError("Only a player's seat keeps preferences.")
        case commands.Hand(seat=None) if seat and command.character in head.roster.characters(seat):
            _require_not_archived(head.roster)  # a player may give up their own character
        case commands.ReplaceLink(link="gm") if sender.role == "gm":
            require_owner(sender, "Only the GM can replace the GM's link.")
        case _:
            require_gm(sender)


def _require_not_archived(roster: Roster) -> None:
    if roster.archived:
        raise RefusedError("This encounter is archived. The GM can reopen it.")


def _require_no_missed_rewind(numbers: Numbers, viewer: Viewer, seen: int) -> None:
    """Refuse a command that was sent before a rewind which its sender is told about."""
    if seen > numbers.last:
        raise RefusedError(f"seen is {seen}, which is past the end of the log.")
    timeline = numbers.timeline
    moment = timeline[timeline.head.last_rewind]
    while numbers.number(moment.seq) > seen and moment.rewound:
        if viewer.reads(hears_of_rewind(timeline, moment, moment.rewound)):
            raise StaleError("The GM has rewound the game since you last saw it.")
        moment = timeline[timeline[moment.seq - 1].last_rewind]


def _require_unchanged(timeline: Timeline, seen: int) -> None:
    """Refuse the autopilot's move if the game or the roster has changed since it was chosen.

    The autopilot has the GM's rights, so a pause or a correction would not otherwise stop it.
    """
    now = timeline.head
    then = timeline[seen] if seen <= now.seq else None
    if then is None or now.last_rewind > seen or (then.tip, then.roster) != (now.tip, now.roster):
        raise StaleError("Somebody else was quicker.")
