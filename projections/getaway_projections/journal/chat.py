"""A chat message as lines of the journal."""

from msgspec.structs import replace

from getaway_events.table import FreeResult, Said
from getaway_events.wire.journal import Line
from getaway_projections.journal.rolls import spell_roll


def chat_lines(said: Said, who: str, seq: int, to: str = "") -> list[Line]:
    """Return one line for talk, or one for each result of the message's rolls.

    A comment goes in `words` and never in the roll's sentence, where it could pass for a result.
    """
    talk = Line(seq=seq, kind="chat", text=said.text, actor=who, to=to, secret=said.whisper)
    results = (FreeResult(said.roll),) if said.roll else said.results
    return [
        replace(
            talk,
            text=spell_roll(who, result.roll) + _as_sentence(result.verdict),
            words=result.comment,
            roll=result.roll,
            success=result.success,
        )
        for result in results
    ] or [talk]


def _as_sentence(verdict: str) -> str:
    return f" {verdict[0].upper()}{verdict[1:]}." if verdict else ""
