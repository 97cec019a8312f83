"""One accepted command, as it is stored."""

from typing import TYPE_CHECKING, Final

import msgspec

from getaway_events import action, cast, dice, effects, migrations, scene, table
from getaway_events.checksum import without_checksum
from getaway_events.event import GameEvent, Record, TableEvent

FORMAT: Final = 2

_Stored = (
    action.Declared
    | action.Answered
    | action.Asked
    | action.Withdrawn
    | action.Thrown
    | action.Drawn
    | action.Closed
    | action.Rewound
    | cast.CharacterAdded
    | cast.CharacterEdited
    | cast.VehicleAdded
    | cast.VehicleEdited
    | cast.ActorRemoved
    | cast.SecrecyChanged
    | cast.CrewChanged
    | cast.CharacterWounded
    | cast.VehicleWounded
    | cast.VehicleImpaired
    | cast.ConditionGained
    | cast.ConditionLost
    | cast.PointsChanged
    | cast.CounterChanged
    | effects.EffectsChanged
    | effects.AbilitiesDefined
    | effects.PowersDefined
    | dice.Rolled
    | dice.Resolved
    | dice.StuntAttempted
    | scene.EncounterOpened
    | scene.OptionsChanged
    | scene.SceneSet
    | scene.SessionBegan
    | scene.SceneStarted
    | scene.SceneDecided
    | scene.TrackLaid
    | scene.FactNoted
    | scene.RoundBegan
    | scene.InitiativeSet
    | scene.InitiativeLost
    | scene.TurnChanged
    | scene.LeadChanged
    | scene.Moved
    | scene.EngagementChanged
    | scene.FateMet
    | scene.Marked
    | scene.Narrated
    | table.SeatTaken
    | table.SeatRemoved
    | table.SeatsRemoved
    | table.SeatRequested
    | table.SeatRequestClosed
    | table.SeatTokenReplaced
    | table.TableClosed
    | table.SeatsCleared
    | table.CharacterHanded
    | table.TypedDiceAllowed
    | table.DiscordIdGiven
    | table.PreferencesSet
    | table.Said
    | table.TakeBackAsked
    | table.TakeBackDeclined
    | table.LinkReplaced
    | table.Renamed
    | table.Paused
    | table.Archived
    | table.SecretsReleased
    | table.AutopilotSet
)

# The decoder needs a union of every event type. For type checking, the base classes are enough.
if TYPE_CHECKING:
    Event = GameEvent | TableEvent | action.Rewound
else:
    Event = _Stored


class Commit(Record, frozen=True, kw_only=True):
    format: int
    seq: int  # the position in the log, from 1
    id: str  # the sender's own id for the command
    by: str  # "host", "gm", "co-gm", "autopilot", or a seat
    at: float  # seconds since the epoch
    events: tuple[Event, ...]

    @property
    def key(self) -> str:
        """Return the command's key in the log.

        It includes the sender, since two may pick one id.
        """
        return command_key(self.by, self.id)


class NewerFormatError(ValueError):
    """A later release of Getaway wrote this commit."""


class _FormatOnly(msgspec.Struct):
    format: int


_decoder = msgspec.json.Decoder(Commit)
encode_commit = msgspec.json.Encoder().encode


def command_key(by: str, command_id: str) -> str:
    return f"{by}:{command_id}"


def decode_commit(stored: bytes) -> Commit:
    """Decode a commit of any released format. Most of format 1 is valid as it stands."""
    stored = without_checksum(stored)
    try:
        commit = _decoder.decode(stored)
    except msgspec.ValidationError:
        _check_format(version := msgspec.json.decode(stored, type=_FormatOnly).format)
        if version != 1:
            raise
        commit = _migrated(stored)
    _check_format(commit.format)
    return (
        _migrated(stored)
        if commit.format == 1 and any(map(_is_outdated, commit.events))
        else commit
    )


def _is_outdated(event: Event) -> bool:
    return type(event) is action.Declared and migrations.is_coverless(event.action, event.values)


def _migrated(stored: bytes) -> Commit:
    try:
        upgraded = migrations.from_format_1(msgspec.json.decode(stored))
    # The commit is damaged. Decode it as it is, for an error that says where.
    except (AttributeError, KeyError, TypeError):
        return _decoder.decode(stored)
    return msgspec.convert(upgraded, Commit)


def _check_format(version: int) -> None:
    if version > FORMAT:
        raise NewerFormatError(
            f"it was saved in format {version} and this Getaway reads up to {FORMAT}: "
            "upgrade Getaway"
        )
