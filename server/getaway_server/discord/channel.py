"""Stores an encounter's webhook and what has been posted to it, as one value beside the log.

It holds the webhook's token, so it is in no commit, export or fork. Every change is one `swap`,
which is all that nodes need to take turns.
"""

import re
from typing import Final
from urllib.parse import parse_qs

import msgspec
from msgspec import Struct

from getaway_events.log import Store
from getaway_rules.steps import RefusedError

VALUE: Final = "discord"  # its name among an encounter's values

_WEBHOOK: Final = re.compile(
    r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api(?:/v[0-9]{1,2})?/webhooks"
    r"/(?P<id>[0-9]{17,20})/(?P<token>[\w-]{20,200})/?(?:\?(?P<query>[\w=&]{0,200}))?",
    re.ASCII | re.IGNORECASE,
)


class Webhook(Struct, frozen=True, omit_defaults=True):
    """A webhook's id and token. It has no host, so requests only ever go to Discord's address."""

    id: str
    token: str
    thread: str | None = None

    def __repr__(self) -> str:
        return f"Webhook({self.id})"


class Post(Struct, frozen=True, omit_defaults=True):
    """Records one message, with enough to write its text again after an undo."""

    seqs: tuple[int, ...]  # the commits that it tells
    part: int = 0  # a long story takes several messages
    id: str | None = None  # None if Discord did not say
    struck: tuple[int, ...] = ()  # the commits that it shows as undone


class PendingPost(Struct, frozen=True, omit_defaults=True):
    """A message that is written, and waits to be sent."""

    post: Post
    content: str
    mentions: tuple[str, ...] = ()


class Channel(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """The state of posting to one webhook."""

    webhook: Webhook
    since: int  # commits up to this one are neither posted nor edited
    cursor: int  # the last commit that has been read
    up: tuple[str | None, ...] = ()  # whom the last post waited for
    outbox: tuple[PendingPost, ...] = ()
    posts: tuple[Post, ...] = ()
    archived: bool = False  # edits wait for the next post, which wakes the thread
    not_before: float = 0  # a node is sending, or Discord has asked for a pause
    pause: float | None = None  # how far ahead `not_before` was when it was set
    claim: str = ""  # tells apart two nodes that set out to do the same
    failures: int = 0  # consecutive failed requests
    problem: str | None = None
    refused: bool = False  # posting has stopped: Discord blocks callers of dead webhooks


def read_webhook(url: str) -> Webhook:
    """Parse a webhook's URL. A refusal never quotes it, since even a mistyped one is a secret."""
    found = _WEBHOOK.fullmatch(url.strip().strip("<>\ufeff\u200b"))
    thread = parse_qs(found["query"] or "").get("thread_id", [None])[0] if found else None
    if found is None or not (thread is None or re.fullmatch("[0-9]{17,20}", thread)):
        raise RefusedError(
            "This is not a Discord webhook's URL, which begins https://discord.com/api/webhooks/. "
            "Copy it from the channel's settings, under Integrations.",
            "url",
        )
    return Webhook(found["id"], found["token"], thread)


def stored(channel: Channel | None) -> str | None:
    return None if channel is None else msgspec.json.encode(channel).decode()


async def load(store: Store, encounter: str) -> tuple[str | None, Channel | None]:
    """Return the stored value, which the next `swap` needs, and the channel that it encodes."""
    value = (await store.values(encounter)).get(VALUE)
    return value, None if value is None else msgspec.json.decode(value, type=Channel)
