"""Keeps a vehicle's impairments in the order they came, so that a repair can undo the latest.

Events hold only the totals, and each impairment is the difference between two of them.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from getaway_events.cast import Impairment, Vehicle, VehicleImpaired

Totals = tuple[int, int, tuple[str, ...]]  # as `VehicleImpaired` has them


def totals(impairments: Sequence[Impairment]) -> Totals:
    return (
        sum(each.handling for each in impairments),
        100 - sum(each.speed for each in impairments),
        tuple(part for each in impairments for part in each.lost),
    )


def impairments_of(vehicle: Vehicle) -> tuple[Impairment, ...]:
    """Return the impairments that add up to a vehicle's totals, the latest last.

    Whatever the recorded ones leave unexplained counts as one more.
    """
    known = vehicle.impairments
    while (rest := _beyond(known, vehicle)) is None and known:
        known = known[:-1]
    return known if rest in (None, Impairment()) else (*known, rest)


def impaired(vehicle: Vehicle, event: VehicleImpaired) -> Vehicle:
    """Return the vehicle with the event's totals, and with the impairments that make them up."""
    now = replace(
        vehicle,
        handling_lost=event.handling_lost,
        speed_percent=event.speed_percent,
        lost=event.lost,
        impairments=impairments_of(vehicle),
    )
    return replace(now, impairments=impairments_of(now))


def _beyond(known: Sequence[Impairment], vehicle: Vehicle) -> Impairment | None:
    """Return what a vehicle has lost beyond these impairments, or None if one has been mended."""
    handling, percent, lost = totals(known)
    rest = Impairment(
        vehicle.handling_lost - handling,
        percent - vehicle.speed_percent,
        tuple(part for part in vehicle.lost if part not in lost),
    )
    return rest if min(rest.handling, rest.speed) >= 0 and {*lost} <= {*vehicle.lost} else None
