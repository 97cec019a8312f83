"""One fault of a scenario or a form, as HTTP errors and rejected commands list them."""

from getaway_events.wire.shape import Shape


class Fault(Shape, frozen=True):
    field: str  # its place, "characters[2].traits.driving", or "" for the file as a whole
    message: str  # the place and the cause, as `getaway check` prints them
