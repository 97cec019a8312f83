"""Builds a viewer's panels. Each lists what to show, so a new field cannot leak by default."""

from typing import Any, Final

from msgspec.structs import replace

from getaway_events.cast import Character, Speed, Vehicle
from getaway_events.effects import Effect
from getaway_events.wire import panels
from getaway_projections.effect_text import spell_effect
from getaway_projections.game import INCAPACITATED, WON, Game
from getaway_projections.roster import Roster
from getaway_projections.viewer import Viewer

_SOONEST_FIRST: Final = ("acting", "waiting", "holding", "done")


def initiative_panel(game: Game) -> panels.InitiativePanel:
    """Return the initiative panel.

    All viewers get the same one, since hidden actors have no slot.
    """
    rows: dict[tuple[str, str | None], tuple[str, list[str]]] = {}
    for name in game.initiative.order:
        group = game.characters[name].group if name in game.characters else ""
        card = game.initiative.slots[name].card
        _, names = rows.setdefault((group or name, card), (group, []))
        names.append(name)
    order = tuple([_slot_row(game, group, names) for group, names in rows.values()])
    return panels.InitiativePanel(game.initiative.round, order)


def _slot_row(game: Game, group: str, names: list[str]) -> panels.SlotRow:
    """Return the row of one actor, or of the members of a group who hold one card."""
    slots, name = game.initiative.slots, names[0]
    if group:
        name = min(names, key=lambda member: _SOONEST_FIRST.index(slots[member].status))
    slot = slots[name]
    return panels.SlotRow(
        name=name,
        status=slot.status,
        score=slot.score,
        card=slot.card,
        shared=slot.shared,
        group=group,
        members=tuple(names) if group else (),
    )


def chase_panel(game: Game, viewer: Viewer) -> panels.ChasePanel:
    scene = game.scene
    return panels.ChasePanel(
        kind=scene.kind,
        started=scene.started,
        outcome=scene.outcome,
        winner=scene.winner if scene.outcome == WON else None,
        track=scene.track,
        title=scene.title,
        engaged=tuple(panels.EngagementRow(*pair) for pair in scene.engaged),
        leads=tuple(panels.LeadRow(*pair, lead) for pair, lead in scene.leads.items()),
        parties=tuple(_party_row(game, game.actor(name)) for name in game.parties()),
        facts=tuple(
            panels.FactRow(label, fact.text, fact.value)
            for label, fact in scene.facts.items()
            if viewer.hears(fact.audience)
        ),
        boosts=_boost_rows(None, scene.effects),
    )


def effect_id(bearer: str | None, effect: Effect) -> str:
    """Return the id of an active effect among all those of the encounter.

    It says what the effect is, and not where it stands in a list, so that it still means the same
    effect when it arrives late or is played again after a fix of the past.
    """
    what = f"{effect.name}:{effect.amount}:{'+'.join(effect.rolls)}"
    return f"{bearer or ''}:{what}:{effect.id}"


def _boost_rows(bearer: str | None, effects: tuple[Effect, ...]) -> tuple[panels.BoostRow, ...]:
    return tuple(
        panels.BoostRow(
            id=effect_id(bearer, effect),
            name=effect.name,
            value=effect.amount if effect.kind == "add" else 0,
            text=spell_effect(effect),
            rounds=effect.left,
        )
        for effect in effects
    )


def down(game: Game) -> list[str]:
    """Return who is incapacitated, which is all that the chase panel reads of their conditions."""
    return [who.name for who in game.characters.values() if INCAPACITATED in who.conditions]


def _party_row(game: Game, party: Character | Vehicle) -> panels.PartyRow:
    return panels.PartyRow(
        name=party.name,
        side=party.side,
        kind=party.sheet.get("kind", "car") if isinstance(party, Vehicle) else "foot",
        place=game.scene.places.get(party.name),
        fate=game.scene.fates.get(party.name),
        down=isinstance(party, Character) and INCAPACITATED in party.conditions,
    )


def vehicles_panel(game: Game, viewer: Viewer) -> tuple[panels.VehicleRow, ...]:
    seen = (vehicle for vehicle in game.vehicles.values() if viewer.sees(game, vehicle.name))
    return tuple(_vehicle_row(game, viewer, vehicle) for vehicle in seen)


def _crew(game: Game, viewer: Viewer, vehicle: Vehicle) -> tuple[str | None, tuple[str, ...]]:
    driver = vehicle.driver if vehicle.driver and viewer.sees(game, vehicle.driver) else None
    return driver, tuple(name for name in vehicle.passengers if viewer.sees(game, name))


def _vehicle_row(game: Game, viewer: Viewer, vehicle: Vehicle) -> panels.VehicleRow:
    driver, passengers = _crew(game, viewer, vehicle)
    row = panels.VehicleRow(
        name=vehicle.name,
        side=vehicle.side,
        secrecy=vehicle.secrecy,
        driver=driver,
        passengers=passengers,
        wounds=vehicle.wounds,
        wrecked=vehicle.wrecked,
        conditions=vehicle.conditions,
        boxes=vehicle.boxes,
    )
    if not viewer.knows(game, vehicle.name):
        return row
    speed = vehicle.current_speed
    return replace(
        row,
        handling=vehicle.current_handling,
        top_speed=speed and _plain(speed.value),
        unit=speed and speed.unit,
        lost=vehicle.lost,
        boosts=_boost_rows(vehicle.name, vehicle.effects),
        counters=vehicle.counters,
    )


def characters_panel(game: Game, viewer: Viewer) -> tuple[panels.CharacterRow, ...]:
    seen = (who for who in game.characters.values() if viewer.sees(game, who.name))
    return tuple(_character_row(who, known=viewer.knows(game, who.name)) for who in seen)


def _character_row(character: Character, *, known: bool) -> panels.CharacterRow:
    return panels.CharacterRow(
        name=character.name,
        side=character.side,
        secrecy=character.secrecy,
        player=character.player,
        wounds=character.wounds,
        conditions=character.conditions,
        boxes=character.boxes,
        group=character.group,
        points=character.points if known else None,
        boosts=_boost_rows(character.name, character.effects) if known else (),
        counters=character.counters if known else {},
    )


def sheets_panel(game: Game, viewer: Viewer) -> dict[str, dict[str, Any]]:
    known = (name for name in (*game.vehicles, *game.characters) if viewer.knows(game, name))
    return {name: _sheet(game, viewer, game.actor(name)) for name in known}


def _sheet(game: Game, viewer: Viewer, actor: Character | Vehicle) -> dict[str, Any]:
    sheet: dict[str, Any] = {"name": actor.name, "side": actor.side, "secrecy": actor.secrecy}
    if isinstance(actor, Character):
        sheet["player"] = actor.player
    else:
        driver, passengers = _crew(game, viewer, actor)
        sheet |= {"driver": driver} if driver else {}
        sheet["passengers"] = list(passengers)
    if actor.top_speed:
        sheet["top_speed"] = spell_speed(actor.top_speed)
    if actor.notes and viewer.role == "gm":
        sheet["notes"] = actor.notes
    return sheet | actor.sheet


def encounter_panel(game: Game, viewer: Viewer) -> panels.EncounterPanel:
    return panels.EncounterPanel(
        title=game.title,
        ruleset=game.ruleset,
        options=game.options,
        session=game.session,
        gm_points=game.gm_points if viewer.role == "gm" else None,
    )


def table_panel(roster: Roster, game: Game, viewer: Viewer) -> panels.TablePanel:
    def seen(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(name for name in names if viewer.sees(game, name))

    return panels.TablePanel(
        seats=tuple(
            panels.SeatRow(
                id=key,
                name=seat.name,
                characters=seen(roster.characters(key)),
                typed_dice=seat.typed_dice,
            )
            for key, seat in roster.seats.items()
        ),
        closed=roster.closed,
        paused=roster.paused,
        archived=roster.archived,
        # Closing works at once, even where the roster is delayed or past.
        secrets_released=roster.secrets_released and viewer.all_seeing,
        take_back=None if viewer.role == "spectator" else roster.take_back,
        take_backs=() if viewer.role == "spectator" else tuple(roster.take_backs),
        take_back_answer=roster.answers.get(viewer.seat or ""),
        autopilot=seen(roster.autopilot),
        # Only the GM is told, because it would reveal an undo of something secret.
        autopilot_stopped=roster.autopilot_stopped and viewer.role == "gm",
        seat_requests=_seat_requests(roster) if viewer.role == "gm" else (),
        preferences=own.preferences if (own := roster.seats.get(viewer.seat or "")) else None,
    )


def request_code(request: str) -> str:
    """Return the four digits by which the GM and its sender both know a request for a seat."""
    return f"{int.from_bytes(request.encode()) % 9_973:04}"  # a prime, so that every byte counts


def _seat_requests(roster: Roster) -> tuple[panels.SeatRequestRow, ...]:
    return tuple(
        panels.SeatRequestRow(
            id=key,
            seat=asked.seat,
            code=request_code(key),
            leaving=asked.leaving if asked.leaving in roster.seats else None,
        )
        for key, asked in roster.requests.items()
    )


def you_panel(game: Game, viewer: Viewer) -> panels.YouPanel:
    characters = tuple(name for name in viewer.characters if name in game.characters)
    return panels.YouPanel(role=viewer.role, seat=viewer.seat, characters=characters)


def spell_speed(speed: Speed) -> str:
    return f"{_plain(speed.value)} {speed.unit}"


def _plain(number: float) -> int | float:
    return int(number) if number == int(number) else number
