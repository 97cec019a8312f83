"""Loads the Lua scripts in lua/, and builds the commands that call them."""

from collections.abc import Sequence
from hashlib import sha1
from importlib.resources import files
from typing import Final

Part = bytes | str | int
Command = tuple[Part, ...]

_sources: Final[dict[Part, bytes]] = {}


class Script:
    def __init__(self, name: str) -> None:
        # Read as text to turn CRLF into LF: Redis cannot parse a shebang line that ends in CRLF.
        source = files(__package__).joinpath("lua", f"{name}.lua").read_text("utf-8").encode()
        self._sha = sha1(source, usedforsecurity=False).hexdigest()
        _sources[self._sha] = source

    def __call__(self, keys: Sequence[Part], *args: Part) -> Command:
        return ("EVALSHA", self._sha, len(keys), *keys, *args)


def with_source(command: Command) -> Command:
    """Return an EVALSHA command as EVAL, for a Redis that has not cached the script yet."""
    return ("EVAL", _sources[command[1]], *command[2:])


ANNOUNCE: Final = Script("announce")
APPEND: Final = Script("append")
BARRIER: Final = Script("barrier")
DELETE: Final = Script("delete")
DRAFT: Final = Script("draft")
PING: Final = Script("ping")
PUBLISH: Final = Script("publish")
SETTING: Final = Script("setting")
SWAP: Final = Script("swap")
SWAP_LIBRARY: Final = Script("swap_library")
VALUES: Final = Script("values")
