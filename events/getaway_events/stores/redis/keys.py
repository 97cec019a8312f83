"""The names of the Redis keys. An encounter's keys share a hash tag, and so a Cluster slot."""

from functools import lru_cache
from typing import Final
from urllib.parse import quote

from msgspec import Struct
from redis.crc import key_slot

ENCOUNTERS: Final = b"getaway:encounters"
LIBRARY: Final = b"getaway:library"
SETTINGS: Final = b"getaway:settings"


class Keys(Struct, frozen=True):
    log: bytes  # the stream, and also the name of the channel for its wake-ups
    index: bytes  # command key to seq and digest
    values: bytes
    presence: bytes
    slot: int


@lru_cache(maxsize=16384)
def keys_of(encounter: str) -> Keys:
    # Escape the id, which comes from a URL: a brace or an empty id would break the hash tag.
    stem = f"getaway:{{{quote(encounter, safe='') or '%'}}}:".encode()
    return Keys(
        stem + b"log", stem + b"index", stem + b"values", stem + b"presence", key_slot(stem)
    )
