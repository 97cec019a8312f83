import pytest
from markdown_it import MarkdownIt

from getaway_events.dice import Die, Roll, Rolled
from getaway_projections.journal.recap import escape, recap
from tests.support.rooftops import started


def recap_of(play):
    return "".join(recap(play.timeline, play.timeline.head, released=False))


def test_a_recap_tells_the_story_that_stands():
    play = started().dice(1).act("leap").undo().dice(6, 3).act("leap").act("leap")
    assert recap_of(play).split("## Round 1\n")[1].split("\n## Round 2")[0] == (
        "\n- Burglar has an initiative score of 2."
        "\n- Watchman has an initiative score of 0."
        "\n- Burglar leaps."
        "\n  - Burglar rolls a leap: 6 on a d6, Legs +1, for 7 against 5."
        "\n  - Burglar's leap: across."
        "\n  - Burglar reaches roof 3."
        "\n- Watchman leaps."
        "\n  - Watchman's leap: across."
        "\n  - Watchman reaches roof 1.\n"
    )


async def test_even_the_gms_recap_has_no_spoilers(table):
    await table.gm.act("set-wounds", target="Sweep", wounds=1)
    table.server.dice.extend([6, 6])
    await table.play_usually(2)
    answer = await table.get("gm", "/recap")
    assert answer.headers["content-type"] == "text/markdown; charset=utf-8"
    assert answer.text == (await table.get("spectator", "/recap")).text
    assert "| Burglar (Ana) | 1 die in 1 roll | 6.00 | 3.50 |" in answer.text
    assert not any(secret in answer.text for secret in ("Sweep", "Watchman rolls"))


def luck_after(*rolls):
    play = started()
    play.commit([Rolled("Burglar", "test", roll, audience="everyone") for roll in rolls])
    return recap_of(play).splitlines()[-1]


def pool(*faces, reroll=False):
    dice, hits = tuple(Die(6, (face,)) for face in faces), sum(face >= 5 for face in faces)
    return Roll(what="a test", dice=dice, total=hits, pool=True, reroll=reroll)


def test_dice_are_set_against_chance():
    """Twelve d6 have a mean of 42 and a deviation of 5.92, so 48 is 1.01 deviations up."""
    assert luck_after(pool(*[4] * 12)).endswith("| 4.00 | 3.50 | Luckier than 84% of fair runs |")
    assert luck_after(pool(*[3] * 12)).endswith("| Unluckier than 84% of fair runs |")


def test_every_face_of_an_ace_counts_and_a_hit_that_is_kept_counts_once():
    aced = Roll(what="Driving", dice=(Die(8, (8, 2)),), total=10)
    assert "| 2 dice in 1 roll | 5.00 | 4.50 |" in luck_after(aced)
    assert "| 4 dice in 2 rolls | 3.50 |" in luck_after(pool(6, 5, 1), pool(6, 5, 2, reroll=True))


@pytest.mark.parametrize(
    "typed",
    [
        "**bold** _x_ ~~y~~ `z` a|b \\* &amp; <img src=x> <https://a.example>",
        "![pixel](http://a.example/p.png) [link][1]",
        "# heading",
        "> quote",
        "- item",
        "+ item",
        "12. item",
        "3) item",
        "---",
        "===",
    ],
)
def test_peoples_text_stays_text(typed):
    markdown = MarkdownIt().enable(["table", "strikethrough"])
    _, inline, _ = markdown.parse(escape(typed))
    assert [(token.type, token.content) for token in inline.children] == [("text", typed)]


def test_peoples_text_is_one_line_that_links_to_nothing_and_pings_nobody():
    assert escape("a\n\n# b\x1b http://x www.y @everyone") == (
        "a \\# b http\\://x www\\.y @\N{WORD JOINER}everyone"
    )


async def test_text_is_escaped_wherever_it_shows(server, table):
    await table.gm.act("add-character", character={"name": "<b>|x", "player": True})
    await table.gm.act("end-turn", words="<b>")
    assert "<b>" not in MarkdownIt().enable("table").render(await table.gm.recap())
