"""Defines who is looking. Every screen, replay, export and recap is filtered through a viewer."""

from typing import Final

from getaway_events.event import EVERYONE, Audience
from getaway_events.wire.shape import Role
from getaway_projections.game import Game, State
from getaway_projections.identities import ActorId, Readers
from getaway_projections.roster import Roster


class Viewer(State, frozen=True):
    role: Role
    seat: str | None = None
    characters: tuple[str, ...] = ()
    released: bool = False  # the GM has released the secrets; notes and whispers stay private
    actors: tuple[ActorId, ...] = ()  # all that the seat holds, even those out of the game

    @classmethod
    def at(cls, roster: Roster, role: Role, seat: str | None = None) -> "Viewer":
        if role == "gm":
            return GM
        held = roster.held.get(seat, ())
        return cls(role, seat, roster.characters(seat), roster.secrets_released, held)

    @property
    def all_seeing(self) -> bool:
        return self.role == "gm" or self.released

    def hears(self, audience: Audience) -> bool:
        """Return whether this viewer is in an audience that names actors of the present."""
        if audience == EVERYONE or self.all_seeing:
            return True
        return any(name in audience for name in self.characters)

    def reads(self, readers: Readers) -> bool:
        """Return whether this viewer is in the audience of an event, however long ago it was."""
        if readers == EVERYONE or self.all_seeing:
            return True
        return any(who in readers for who in self.actors)

    def sees(self, game: Game, name: str) -> bool:
        """Return whether this viewer may know that the actor exists, and how it fares."""
        return game.has(name) and (not game.hidden(name) or self._is_inside(game, name))

    def knows(self, game: Game, name: str) -> bool:
        """Return whether this viewer may know the actor's sheet, dice and modifiers."""
        return (game.has(name) and game.is_open(name)) or self._is_inside(game, name)

    def alike(self, game: Game) -> "Viewer":
        """Return `SPECTATOR` if this viewer sees no more of the game than one, and else itself.

        Viewers who are alike share their panels.
        """
        if self.all_seeing:
            return self
        inside = (name for own in self.characters for name in (own, game.party_of(own)))
        told = (fact.audience for fact in game.scene.facts.values() if fact.audience != EVERYONE)
        if any(game.has(name) and not game.is_open(name) for name in inside):
            return self
        return self if any(map(self.hears, told)) else SPECTATOR

    def plays(self, actor: str | None) -> bool:
        """Return whether this viewer decides for an actor. None is the GM."""
        return self.role == "gm" or actor in self.characters

    def _is_inside(self, game: Game, name: str) -> bool:
        if self.all_seeing:
            return True
        return any(name in (own, game.rides.get(own)) for own in self.characters)


GM: Final = Viewer("gm")
SPECTATOR: Final = Viewer("spectator")
