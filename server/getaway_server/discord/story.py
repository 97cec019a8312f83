"""Works out which posts and edits a channel is due. It is given only the spectators' timeline."""

from collections.abc import Collection, Iterator
from itertools import takewhile
from typing import Final

from msgspec.structs import replace

from getaway_events.wire.panels import WaitingRow
from getaway_projections.journal.pages import lines
from getaway_projections.roster import Roster
from getaway_projections.timeline import Moment, Timeline
from getaway_projections.viewer import SPECTATOR
from getaway_rules.engine.autopilot import awaited
from getaway_rules.engine.offers import OfferIndex
from getaway_rules.engine.turn_loop import FLOW
from getaway_server.discord import wording
from getaway_server.discord.channel import Channel, PendingPost, Post

REMEMBERED: Final = 200  # posts that an undo can still edit


def read_more(channel: Channel, timeline: Timeline) -> Channel:
    """Move the cursor to the next commit that makes a post, and put that post in the outbox."""
    for seq in range(channel.cursor + 1, timeline.head.seq + 1):
        moment = timeline[seq]
        if moment.rewound is None and moment.tip != seq:  # the table's talk, or never aired
            continue
        if written := _write(channel, timeline, moment):
            return replace(written, cursor=seq)
    return replace(channel, cursor=timeline.head.seq)


def _write(channel: Channel, timeline: Timeline, moment: Moment) -> Channel | None:
    declared = timeline.declaration(moment.tip)
    aside = moment.rewound is not None or (declared is not None and declared.tool)
    # A secret correction makes no post, since the post would betray it.
    if aside and not lines(timeline, moment, SPECTATOR):
        return None
    waiting = _waiting(moment)
    if not (aside or _is_finished(moment) or _is_handed_on(moment, waiting)):
        return None
    seqs, up = _untold(channel, timeline, moment), tuple(row.actor for row in waiting)
    if not seqs and (not up or up == channel.up):
        return None
    ids = [_discord_id(timeline.head.roster, actor) for actor in up]
    rows = [*_rows(timeline, seqs, ()), *map(wording.waiting_row, waiting, ids)]
    # A correction does not ping again somebody whose turn it already was.
    known = aside and moment.rewound is None and up == channel.up
    pinged = [] if known else list(dict.fromkeys(filter(None, ids)))
    outbox = (
        PendingPost(
            Post(seqs, part), text, tuple(who for who in pinged if wording.mention(who) in text)
        )
        for part, text in enumerate(wording.messages(rows))
    )
    return replace(channel, up=up, outbox=tuple(outbox))


def _is_finished(moment: Moment) -> bool:
    return not moment.position.open or moment.position.open[0].declared == FLOW


def _is_handed_on(moment: Moment, waiting: tuple[WaitingRow, ...]) -> bool:
    """Return whether an open action now waits for somebody other than the commit's sender.

    It then gets a post before it ends, since that person could otherwise go unaware for days.
    """
    sender = "gm" if moment.commit.by == "co-gm" else moment.commit.by
    return any(moment.roster.holders.get(row.actor or "", "gm") != sender for row in waiting)


def _waiting(moment: Moment) -> tuple[WaitingRow, ...]:
    """Return whom the game waits for as spectators see it, leaving out the autopilot's actors."""
    offers, roster = OfferIndex(moment), moment.roster
    controlled_actors = () if roster.autopilot_stopped else roster.autopilot
    if all(actor in controlled_actors for actor in awaited(offers.engine.plays)):
        return ()
    return tuple(row for row in offers.waiting(SPECTATOR) if row.actor not in controlled_actors)


def _discord_id(roster: Roster, actor: str | None) -> str | None:
    seat = roster.holders.get(actor or "")
    return roster.seats[seat].discord_id if seat else None


def still_up(mentions: tuple[str, ...], head: Moment) -> list[str]:
    """Return the mentions of those who are still up, so that a late post pings nobody in vain."""
    up = {_discord_id(head.roster, row.actor) for row in _waiting(head)} if mentions else ()
    return [who for who in mentions if who in up]


def _untold(channel: Channel, timeline: Timeline, moment: Moment) -> tuple[int, ...]:
    told = {seq for post in channel.posts for seq in post.seqs}
    live = takewhile(
        lambda m: m.seq > channel.since and m.seq not in told, timeline.live(moment.tip)
    )
    seqs = {moment.seq, *(earlier.seq for earlier in live)}
    return tuple(seq for seq in sorted(seqs) if lines(timeline, timeline[seq], SPECTATOR))


def _rows(
    timeline: Timeline, seqs: tuple[int, ...], struck: Collection[int]
) -> Iterator[wording.Row]:
    for seq in seqs:
        for line in lines(timeline, timeline[seq], SPECTATOR):
            undone = seq in struck and line.kind != "rewind"
            yield from wording.story_rows(replace(line, undone=undone))


def next_edit(channel: Channel, timeline: Timeline) -> PendingPost | None:
    """Return the latest post that a rewind has made untrue, with lines struck or restored."""
    if channel.archived:
        return None
    standing = timeline.live(timeline[channel.cursor].tip)
    live = {moment.seq for moment in takewhile(lambda m: m.seq > channel.since, standing)}
    for post in reversed(channel.posts):
        played = (seq for seq in post.seqs if seq > channel.since and timeline[seq].tip == seq)
        struck = tuple(seq for seq in played if seq not in live)
        if post.id and struck != post.struck:
            parts = wording.messages(_rows(timeline, post.seqs, struck))
            if post.part < len(parts):  # else it only said who was up
                return PendingPost(replace(post, struck=struck), parts[post.part])
    return None


def after_sending(channel: Channel, post: Post) -> Channel:
    """Return the channel with the first of its outbox removed, and recorded as this post."""
    posts = (*channel.posts, post) if post.seqs else channel.posts
    return replace(channel, outbox=channel.outbox[1:], posts=posts, archived=False)


def forget_old(channel: Channel) -> Channel:
    """Drop the oldest posts. This waits for an undo's edits, which its own post comes before."""
    forgotten = (seq for old in channel.posts[:-REMEMBERED] for seq in old.seqs)
    since = max([channel.since, *forgotten])
    return replace(channel, posts=channel.posts[-REMEMBERED:], since=since)


def after_editing(channel: Channel, edited: Post) -> Channel:
    posts = tuple(edited if post.id == edited.id else post for post in channel.posts)
    return replace(channel, posts=posts)
