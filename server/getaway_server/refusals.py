"""Converts a `RefusedError` to the wire's error types, with its list of faults if it has one."""

from getaway_events.wire.faults import Fault
from getaway_events.wire.http import Problem
from getaway_events.wire.messages import Rejected
from getaway_rules.scenario.faults import listed
from getaway_rules.scenario.spelling import FaultError
from getaway_rules.steps import RefusedError


def as_problem(refusal: RefusedError) -> Problem:
    shown, more = listed(refusal) if isinstance(refusal, FaultError) else ([], False)
    faults = tuple(Fault(fault.place, str(fault)) for fault in shown)
    return Problem(refusal.code, str(refusal), refusal.field, faults, more)


def as_rejected(refusal: RefusedError, command_id: str) -> Rejected:
    problem = as_problem(refusal)
    return Rejected(
        id=command_id,
        code=refusal.code,
        message=problem.message,
        field=problem.field,
        faults=problem.faults,
        more_faults=problem.more_faults,
    )
