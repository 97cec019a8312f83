from typing import get_args

from getaway_events.action import Rewound
from getaway_events.commit import Event
from getaway_events.event import GameEvent, TableEvent


def tagged(kind):
    own = {kind} if kind.__struct_config__.tag else set()
    return own.union(*map(tagged, kind.__subclasses__()))


def test_every_kind_of_event_can_be_decoded_from_a_commit():
    assert set(get_args(Event)) == tagged(GameEvent) | tagged(TableEvent) | {Rewound}
