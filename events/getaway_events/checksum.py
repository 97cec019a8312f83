"""Gives a stored commit a checksum, since a damaged one can still be valid JSON."""

from typing import Final
from zlib import crc32

from msgspec import ValidationError

_KEY: Final = b',"crc":"'
_LENGTH: Final = len(_KEY) + len(b'00000000"}')


def with_checksum(commit: bytes) -> bytes:
    """Return an encoded commit with its checksum as one more key, at its end."""
    return b'%s%s%08x"}' % (commit[:-1], _KEY, crc32(commit))


def without_checksum(stored: bytes) -> bytes:
    """Check the checksum and take it off. Exports and commits of format 1 have none."""
    if not stored[-_LENGTH:].startswith(_KEY):
        return stored
    commit = stored[:-_LENGTH] + b"}"
    if with_checksum(commit) != stored:
        raise ValidationError("its checksum is wrong")
    return commit
