"""Sums a chapter up in a few sentences, from only what a spectator saw of it."""

from collections.abc import Generator, Iterator
from typing import Final

from getaway_events.cast import Character, Vehicle
from getaway_events.event import EVERYONE
from getaway_events.scene import Narrated
from getaway_projections.chapters import Chapter
from getaway_projections.game import DEAD, INCAPACITATED, Game
from getaway_projections.journal.rolls import count
from getaway_projections.journal.telling import RULING
from getaway_projections.timeline import Timeline

_MOST_NARRATIONS: Final = 3
_MOST_FATES: Final = 8


def highlights(timeline: Timeline, chapter: Chapter) -> Generator[None, None, tuple[str, ...]]:
    """Return the GM's last narrations, and how the parties fared. It yields at each commit."""
    told: list[str] = []
    for moment in timeline.live(chapter.last.seq):
        if moment.seq < chapter.first.seq or len(told) >= _MOST_NARRATIONS:
            break
        told[:0] = (
            event.text
            for event in moment.commit.events
            if type(event) is Narrated and event.why == RULING and event.audience == EVERYONE
        )
        yield
    return (*told, *[*_fates(chapter.first.game, chapter.last.game)][:_MOST_FATES])


def spell_wounds(actor: Character | Vehicle) -> str:
    if actor.boxes:
        return f"{count(actor.wounds, 'box', 'boxes')} of damage"
    return count(actor.wounds, "Wound")


def _fates(before: Game, after: Game) -> Iterator[str]:
    """Yield a sentence for each actor in view whose lot has changed, the players' own first."""
    players = {after.party_of(name) for name, who in after.characters.items() if who.player}
    seen = [name for name in (*after.vehicles, *after.characters) if not after.hidden(name)]
    for name in sorted(seen, key=lambda name: (after.party_of(name) not in players, name)):
        # Somebody who was hidden counts as new, so that nothing is told of how they were then.
        was = _lot(before, name) if before.has(name) and not before.hidden(name) else {}
        now = _lot(after, name)
        changes = [text for key, text in now.items() if was.get(key) != text]
        changes += ["no damage left"] * ("wounds" in was and "wounds" not in now)
        if changes:
            yield f"{name}: {', '.join(dict.fromkeys(changes))}."


def _lot(game: Game, name: str) -> dict[str, str]:
    actor = game.actor(name)
    lot = {
        "fate": game.scene.fates.get(name, "").replace("-", " "),
        "wreck": "wrecked" if isinstance(actor, Vehicle) and actor.wrecked else "",
        "down": next((c for c in (DEAD, INCAPACITATED) if c in actor.conditions), ""),
        "wounds": spell_wounds(actor) if actor.wounds else "",
    }
    return {key: text for key, text in lot.items() if text}
