"""What each game event says in the journal, given the game just before it."""

from functools import cache, singledispatch
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from getaway_events import action, cast, dice, effects, scene
from getaway_events.event import GameEvent
from getaway_events.wire.journal import LineKind
from getaway_projections.effect_text import spell_effect
from getaway_projections.game import WON, Game
from getaway_projections.journal.rolls import count, spell_roll
from getaway_projections.journal.sheet_changes import sheet_changes

_RANKS: Final = {"A": "Ace", "K": "King", "Q": "Queen", "J": "Jack"}
_SUITS: Final = {"S": "Spades", "H": "Hearts", "D": "Diamonds", "C": "Clubs"}


class Sentence(Struct, frozen=True):
    text: str  # with no full stop where the event's `why` may follow
    names: tuple[str, ...] = ()  # the actors whose existence it reveals
    about: tuple[str, ...] = ()
    kind: LineKind = "outcome"
    private: bool = False  # it reveals the numbers of `names` too


def _on(name: str, text: str, *numbers: str, private: bool = False) -> Sentence:
    about = tuple(f"{number}:{name}" for number in numbers)
    return Sentence(f"{name} {text}", (name,), about, private=private)


def _named(name: str | None) -> tuple[str, ...]:
    return () if name is None else (name,)


def _spaced(slug: str) -> str:
    return slug.replace("-", " ")


def sentence(event: GameEvent, game: Game) -> Sentence | None:
    return _dispatch(type(event))(event, game)


@singledispatch
def _sentence(event: GameEvent, game: Game) -> Sentence | None:
    return None


# The dispatcher's own cache is a weak dictionary, which costs more than most sentences do.
_dispatch: Final = cache(_sentence.dispatch)


@_sentence.register
def _(event: action.Chosen, game: Game) -> Sentence | None:
    kind: LineKind = "action" if isinstance(event, action.Declared) else "outcome"
    return Sentence(event.text, _named(event.actor), kind=kind) if event.text else None


@_sentence.register
def _(event: dice.Rolled, game: Game) -> Sentence:
    text = spell_roll(event.name or "The GM", event.roll)
    if event.discarded:
        text += " It is no better, so the earlier roll stands."
    return Sentence(text, _named(event.name), kind="roll", private=True)


@_sentence.register
def _(event: dice.Resolved, game: Game) -> Sentence:
    what = f"{event.name}'s {event.what}" if event.name else event.what[:1].upper() + event.what[1:]
    return Sentence(f"{what}: {event.result}", _named(event.name))


@_sentence.register
def _(event: dice.StuntAttempted, game: Game) -> Sentence:
    tries = "tries to match the stunt" if event.matching else "tries a stunt"
    return _on(event.name, f"{tries} at threshold {event.threshold}, {event.grade}")


@_sentence.register
def _(event: cast.CharacterAdded, game: Game) -> Sentence | None:
    return _on(event.character.name, "joins the encounter") if game.scene.number else None


@_sentence.register
def _(event: cast.VehicleAdded, game: Game) -> Sentence | None:
    return _on(event.vehicle.name, "joins the encounter") if game.scene.number else None


@_sentence.register
def _(event: cast.CharacterEdited, game: Game) -> Sentence:
    return _on(event.character.name, _changed(game, event.character), private=True)


@_sentence.register
def _(event: cast.VehicleEdited, game: Game) -> Sentence:
    was, now = game.vehicle(event.vehicle.name), event.vehicle
    numbers = [key for key in ("handling", "top_speed") if getattr(was, key) != getattr(now, key)]
    return _on(now.name, _changed(game, now), *numbers, private=True)


def _changed(game: Game, edited: cast.Character | cast.Vehicle) -> str:
    changes = sheet_changes(game, edited)
    if not changes and edited.notes != game.actor(edited.name).notes:
        changes = "the GM's notes"
    return f"has a changed sheet: {changes}" if changes else "has a changed sheet"


@_sentence.register
def _(event: cast.ActorRemoved, game: Game) -> Sentence:
    return _on(event.name, "leaves the encounter")


@_sentence.register
def _(event: cast.SecrecyChanged, game: Game) -> Sentence:
    # Revealing and hiding are worded like adding and removing, so outsiders cannot tell them apart.
    if event.secrecy == "hidden":
        return _on(event.name, "leaves the encounter")
    if game.hidden(event.name):
        return _on(event.name, "joins the encounter")
    return _on(event.name, f"is now {event.secrecy}")


@_sentence.register
def _(event: cast.CrewChanged, game: Game) -> Sentence:
    def shown(name: str | None) -> bool:
        return name is not None and game.character(name).secrecy != "hidden"

    wheel = f"{event.driver if shown(event.driver) else 'nobody'} in control"
    passengers = ", ".join(filter(shown, event.passengers))
    return _on(event.name, f"has {wheel}" + (f", and carries {passengers}" if passengers else ""))


@_sentence.register
def _(event: cast.CharacterWounded | cast.VehicleWounded, game: Game) -> Sentence:
    unit = ("box", "boxes") if event.boxes or game.actor(event.name).boxes else ("Wound",)
    gained = event.wounds - game.actor(event.name).wounds
    text = (
        f"now has {count(event.wounds, *unit)} of damage"
        if event.boxes
        else (f"now has {count(event.wounds, *unit)}")
    )
    if gained > 0:
        total = f", {event.wounds} in all" if gained < event.wounds else ""
        text = f"takes {count(gained, *unit)}{' of damage' if event.boxes else ''}{total}"
    if isinstance(event, cast.VehicleWounded) and event.wrecked:
        text += ", and is wrecked"
    return _on(event.name, text, "wounds")


@_sentence.register
def _(event: cast.VehicleImpaired, game: Game) -> Sentence | None:
    was = game.vehicle(event.name)
    changes = {}
    if event.handling_lost != was.handling_lost:
        changes["handling"] = f"is at Handling {(was.handling or 0) - event.handling_lost:+}"
    if event.speed_percent != was.speed_percent:
        changes["top_speed"] = f"is at {event.speed_percent}% of its top speed"
    if lost := [part for part in event.lost if part not in was.lost]:
        changes["lost"] = f"loses its {', '.join(lost)}"
    elif mended := [part for part in was.lost if part not in event.lost]:
        changes["lost"] = f"has its {', '.join(mended)} back"
    text = " and ".join(changes.values())
    return _on(event.name, text, *changes, private=True) if changes else None


@_sentence.register
def _(event: cast.ConditionGained | cast.ConditionLost, game: Game) -> Sentence | None:
    gained = isinstance(event, cast.ConditionGained)
    if gained == (event.condition in game.actor(event.name).conditions):
        return None
    text = f"{event.name} is {'' if gained else 'no longer '}{_spaced(event.condition)}"
    return Sentence(text, (event.name,), (f"condition:{event.name}:{event.condition}",))


@_sentence.register
def _(event: cast.PointsChanged, game: Game) -> Sentence | None:
    if not game.scene.number:
        return None
    was = game.gm_points if event.name is None else game.character(event.name).points
    text = f"{event.name or 'The GM'}'s {event.currency}: {was}, now {event.points}"
    return Sentence(text, _named(event.name), (f"points:{event.name or ''}",), private=True)


@_sentence.register
def _(event: cast.CounterChanged, game: Game) -> Sentence | None:
    if event.value is None:
        return None
    return Sentence(f"{event.name}'s {event.counter}: {event.value}", (event.name,), private=True)


@_sentence.register
def _(event: effects.EffectsChanged, game: Game) -> Sentence | None:
    """Report the effects gained. A lost effect is reported only if the event gives a cause."""
    had = game.scene.effects if event.name is None else game.actor(event.name).effects
    old, new = ([replace(effect, left=0) for effect in each] for each in (had, event.effects))
    if gained := [effect for effect in new if effect not in old]:  # a countdown is no gain
        text = "has " + "; ".join(f"{effect.name}: {spell_effect(effect)}" for effect in gained)
    elif event.why and (lost := [effect.name for effect in old if effect not in new]):
        text = f"no longer has {', '.join(lost)}"
    else:
        return None
    return Sentence(f"{event.name or 'The scene'} {text}", _named(event.name), private=True)


@_sentence.register
def _(event: scene.OptionsChanged, game: Game) -> Sentence | None:
    text = ", ".join(
        f"{key.replace('_', ' ')} {('off', 'on')[new] if isinstance(new, bool) else new}"
        for key, new in event.options.items()
        if game.options.get(key) != new
    )
    return Sentence(f"The options change: {text}") if text else None


@_sentence.register
def _(event: scene.SceneSet, game: Game) -> Sentence:
    lead_in = event.title or ("A new scene" if game.scene.number else game.title)
    return Sentence(f"{lead_in}: {_spaced(event.kind)}", kind="scene")


@_sentence.register
def _(event: scene.SessionBegan, game: Game) -> Sentence:
    return Sentence(f"Session {game.session + 1} begins", kind="scene")


@_sentence.register
def _(event: scene.SceneStarted, game: Game) -> Sentence:
    return Sentence("The scene begins", kind="scene")


@_sentence.register
def _(event: scene.SceneDecided, game: Game) -> Sentence:
    winner = game.scene.winner if event.outcome == WON else None
    by = f" by {winner}" if winner else ""
    return Sentence(f"The scene is decided: {_spaced(event.outcome)}{by}", kind="scene")


@_sentence.register
def _(event: scene.RoundBegan, game: Game) -> Sentence:
    return Sentence(f"Round {event.round}", kind="scene")


def spell_card(card: str) -> str:
    rank, suit = card[:-1], card[-1]
    return "a Joker" if card == "Joker" else f"the {_RANKS.get(rank, rank)} of {_SUITS[suit]}"


@_sentence.register
def _(event: scene.InitiativeSet, game: Game) -> Sentence | None:
    """Report a card or a score. A group's card is reported once, with its first member."""
    if event.shared and event.card and (group := game.character(event.name).group):
        slots = game.initiative.slots
        if any(n in slots and slots[n].card == event.card for n in game.groups()[group]):
            return None
        text = f"{group}: {spell_card(event.card)} for all"
        return Sentence(text, (event.name,), (f"initiative:{event.name}",))
    if event.card is None:
        text = f"has an initiative score of {event.score}"
    else:
        text = f"holds {spell_card(event.card)}"
    return _on(event.name, text, "initiative")


@_sentence.register
def _(event: scene.LeadChanged, game: Game) -> Sentence | None:
    if game.scene.track and game.scene.track.style == "race":
        return None  # either may be ahead, and the tokens say which
    if game.scene.track and game.scene.track.style == "fight":
        return None  # one move changes many leads, and has a line of its own
    pair = (event.quarry, event.pursuer)
    was = game.scene.leads.get(pair)
    if event.lead is None:
        text = f"{event.pursuer} is no longer after {event.quarry}"
    else:
        change = f"is {event.lead}" if was is None else f"goes from {was} to {event.lead}"
        text = f"{event.quarry}'s lead on {event.pursuer} {change}"
    return Sentence(text, pair, (f"lead:{event.quarry}:{event.pursuer}",))


@_sentence.register
def _(event: scene.TrackLaid, game: Game) -> Sentence | None:
    if not (event.shift and game.scene.track):
        return None
    grown = count(event.shift, "card")
    return Sentence(f"The row gains {grown} at the rear, so every number goes up by {event.shift}")


@_sentence.register
def _(event: scene.Moved, game: Game) -> Sentence | None:
    """Report a move, except on tracks where the leads' lines cover it."""
    track = game.scene.track
    if track is None or event.name not in game.scene.places:
        return None
    if track.style == "race":
        return _on(event.name, f"has {event.place} of {track.length} tokens", "place")
    if track.style == "cards":
        way = f"from card {game.scene.places[event.name]} to card {event.place}"
        return _on(event.name, f"goes {way}", "place")
    if track.style == "fight":
        return _on(event.name, f"is {_range_from_foes(game, event, track.labels)}", "place")
    if track.style == "route":
        return _on(event.name, f"reaches {track.labels[event.place]}", "place")
    return None


def _range_from_foes(game: Game, event: scene.Moved, bands: tuple[str, ...]) -> str:
    places = game.scene.places
    gaps = {
        name: abs(places[game.party_of(name)] - event.place)
        for name, who in game.characters.items()
        if who.side != game.actor(event.name).side and game.in_play(name)
        if game.party_of(name) in places
    }
    if (nearest := min(gaps, key=gaps.__getitem__, default=None)) is None:
        return "on the move"
    return f"now at {bands[min(gaps[nearest], len(bands) - 1)]} range from {nearest}"


@_sentence.register
def _(event: scene.EngagementChanged, game: Game) -> Sentence | None:
    """Report two who engage. Their parting is reported only if the event gives a cause."""
    if not (event.engaged or event.why):
        return None
    text = f"{event.name} is {'' if event.engaged else 'no longer '}engaged with {event.other}"
    return Sentence(text, (event.name, event.other))


@_sentence.register
def _(event: scene.FateMet, game: Game) -> Sentence:
    if event.fate is None:
        fate = "is back in the scene"
    elif event.fate == WON:
        fate = "wins"
    elif event.fate in game.actor(event.name).conditions:  # which has had a line of its own
        fate = "is out of the scene"
    else:
        fate = f"is out of the scene: {_spaced(event.fate)}"
    return _on(event.name, fate, "place")


@_sentence.register
def _(event: scene.Narrated, game: Game) -> Sentence:
    return Sentence(event.text)
