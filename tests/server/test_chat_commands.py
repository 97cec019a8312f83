import pytest

from getaway_clients import RefusedError
from tests.support.tables import seated

MISTYPED = (
    *("/wsecret", "/W:secret", "/ w secret", "//w secret", "/wisper secret", "/gm secret"),
    *(" \u200e/wsecret", "\u200d/wsecret", "\uff0fw secret", "\\w secret", "!w secret"),
    *("/rs8 secret", "/w /rs8 secret"),
)


async def test_what_only_begins_like_a_command_is_refused_with_a_hint(server):
    async with seated(server, "chimney-row") as table:
        for text in MISTYPED:
            answer = await table.player.command("chat", text=text)
            assert (answer.get("code"), answer.get("field")) == ("invalid", "text"), text
            assert "Type /w and a space" in answer["message"]
        with pytest.raises(RefusedError, match="Use the chat"):
            await table.gm.act("start", words="/w secret")
        assert not any("secret" in line.text + line.words for line in table.gm.journal)


async def test_talk_and_whispers_that_are_near_a_command_still_go_through(server):
    talk = ("\\o/", "!wow", "and/or", '"/w" whispers')
    async with seated(server, "chimney-row") as table:
        for text in (*talk, "\u200e/w psst", "/WHISPER\npsst"):
            await table.gm.chat(text)
        said = [(line.text, line.secret) for line in table.gm.journal if line.kind == "chat"]
    assert said == [*((text, False) for text in talk), ("psst", True), ("psst", True)]
