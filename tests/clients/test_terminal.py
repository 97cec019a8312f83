import asyncio
from contextlib import asynccontextmanager

import msgspec
import pytest
from msgspec.structs import replace
from textual.events import Key
from textual.widgets import TextArea

from getaway_clients import Client
from getaway_clients.plain import UNSAFE
from getaway_clients.terminal import seats
from getaway_clients.terminal.app import TableApp
from getaway_clients.terminal.wording import percent
from getaway_events.wire.messages import Snapshot
from tests.support.armed_cast import SCENARIO, gunners_turn


class Terminal:
    def __init__(self, pilot):
        self.pilot, self.app, self.press = pilot, pilot.app, pilot.press

    @property
    def text(self):
        screen = self.app.screen
        return "\n".join(strip.text for strip in screen._compositor.render_strips())

    async def shows(self, *texts, without=()):
        try:
            async with asyncio.timeout(60):
                await self.pilot.pause()
                while [t for t in texts if t not in self.text] + [
                    t for t in without if t in self.text
                ]:
                    await self.pilot.pause(0.02)
        except TimeoutError:
            pytest.fail(f"Wanted {texts} without {without} in:\n{self.text}")


@asynccontextmanager
async def terminal(table, size=(120, 44)):
    app = TableApp(table, await table.ruleset(table.panels.encounter.ruleset))
    async with app.run_test(size=size, notifications=True) as pilot:
        yield Terminal(pilot)


@pytest.fixture
async def harbour(server, enter):
    """A long chase under way, with typed dice: the GM, and a player who has not yet claimed."""
    links = (await server.create("harbour-road")).links
    gm = await enter(Client(links["gm"]))
    await gm.act("start")
    await gm.act("set-options", options={"dice": "typed"})
    return gm, await enter(Client(links["player"], name="Ana"))


async def test_a_player_claims_weighs_a_stunt_and_types_its_dice(harbour):
    _, player = harbour
    async with terminal(player, (80, 24)) as screen:
        await screen.shows("Play as Night Nurse")
        await screen.press("enter")
        await screen.shows("Your move: Night Nurse", "Try a stunt…", "%")
        await screen.press("enter")
        await screen.shows("Do it")
        await screen.press("ctrl+s")
        await screen.shows("Your move: Night Nurse to roll", without=["Do it"])
        dice = len(player.offer("dice").dice)
        await screen.press("enter", *"6 " * (dice - 1), "7", "enter")
        await screen.shows("A d6 cannot show 7.")
        await screen.press("backspace", "5", "enter")
        await screen.shows(without=["Do it"])
    [roll] = [line.roll for line in player.journal if line.roll][-1:]
    assert [die.faces for die in roll.dice] == [(6,)] * (dice - 1) + [(5,)]


async def test_the_odds_follow_the_fields_and_the_chosen_values_are_sent(harbour):
    gm, _ = harbour
    offer = gm.offer("stunt")
    field = offer.fields[0]
    last = field.choices[-1]
    odds = (await gm.preview(offer, {field.name: last.value})).odds
    assert odds != offer.preview.odds
    async with terminal(gm) as screen:
        await screen.press("enter", "enter", "end", "enter")
        await screen.shows(f"│ {percent(odds.success)} · ")
        await screen.press("ctrl+s")
        await screen.shows(f"threshold {last.value}", without=["Do it"])


@pytest.fixture
async def armed(server, enter):
    """The GM and the Gunner's player, on the Gunner's turn."""
    links = (await server.create(SCENARIO)).links
    gm = await enter(Client(links["gm"]))
    player = await enter(Client(links["player"], name="Ana"))
    await player.claim("Gunner")
    await gunners_turn(gm)
    await player.wait_for_seq(gm.seq, 60)
    return gm, player


async def test_advanced_fields_are_folded_and_every_chance_follows_them(armed):
    _, player = armed

    async def chance(**values):
        return percent((await player.preview(player.offer("attack"), values)).odds.success)

    aimed = await chance(called_shot="gap")
    burst = await chance(called_shot="gap", rof=3)
    assert aimed != await chance()
    async with terminal(player, (120, 60)) as screen:
        await screen.press("enter")
        await screen.shows("Rate of Fire", "More options", without=["Called Shot"])
        await screen.press("ctrl+o")
        await screen.shows("Called Shot")
        await screen.press("enter", "end", "enter")
        await screen.shows("More options: 1 changed", f"Cruiser  {aimed}", f"One shot  {aimed}")
        await screen.press("ctrl+o", "shift+tab", "shift+tab", "shift+tab", "shift+tab", "enter")
        await screen.shows(f"3 dice, 10 shots  {burst}", without=["Their cover"])
        await screen.press("end", "enter", "ctrl+s")
        await screen.shows("SMG shots: 20", "(before any secret modifier)", without=["Do it"])
    assert -6 in [m.value for m in player.journal[-1].roll.modifiers]


async def test_a_move_with_only_advanced_fields_takes_one_key_and_its_form_another(gm):
    while not (bare := [o for o in gm.offers if o.action == "change-position"]):
        await gm.act(next(offer for offer in gm.offers if offer.passes))
    snapshot = await anext(gm.updates())
    fields = tuple(field for field in bare[0].fields if field.advanced)
    offers = (replace(bare[0], fields=fields, usual=True),)
    gm._apply(replace(snapshot, panels=replace(snapshot.panels, offers=offers)))
    seq = gm.seq
    async with terminal(gm) as screen:
        await screen.press("o")
        await screen.shows("More options", "Do it")
        await screen.press("escape", "enter")
        await gm.wait_for_seq(seq + 1, 60)


async def test_modifiers_counters_wounds_and_abilities_are_shown(armed):
    gm, player = armed
    await gm.act("set-light", light="dark")
    await gm.act("add-modifier", target="Van", name="Nitro", value=2)
    await gm.act("set-shots", weapon="Cruiser: Roof gun", shots=7)
    await gm.act("set-conviction", target="Gunner", points=2)
    await gm.act("set-wounds", target="Sergeant", wounds=5)
    async with terminal(gm, (140, 60)) as screen:
        await screen.shows(
            "Dark: -4 on attack", "Nitro: +2", "Roof gun shots: 7  ", " Conviction: 2  ", "■■■+2"
        )
    async with terminal(player, (120, 200)) as screen:
        await screen.press("s", *"gunner", "enter")
        await screen.shows("Getaway applies", "Elan  +2 when a Benny", "Left to the table")


async def test_the_gm_starts_undoes_and_redoes(gm):
    async with terminal(gm) as screen:
        await screen.shows("Start the scene", "Black Bike hidden", "Handling +1 · 145 mph")
        await screen.press("enter")
        await screen.shows("· Round 1 ·", "Initiative")
        await screen.press("u")
        await screen.shows("Start the scene", "(undone) Round 1.", without=["Initiative"])
        await screen.press("r")
        await screen.shows("Initiative", without=["(undone)"])


async def test_a_tool_keeps_what_was_typed_when_it_is_refused(gm):
    async with terminal(gm) as screen:
        await screen.press("g", *"edit veh", "enter")
        await screen.shows("Do it")
        area = screen.app.screen.query_one(TextArea)
        area.text = "handlin = 2"
        await screen.press("ctrl+s")
        await screen.shows("handlin = 2", '"handlin"')
        area.text = "handling = 2"
        await screen.press("ctrl+s")
        await screen.shows("Handling +2 · 90 mph", without=["Do it"])


async def test_a_tool_starts_at_the_present_value_and_a_take_back_shows_what_goes(gm, links, enter):
    ana = await enter(Client(links["player"], name="Ana"))
    await ana.claim("Courier")
    await gm.act("start")
    await gm.act("set-card", target="Courier", card="Joker")
    await gm.act("end-turn", actor="Courier")
    await gm.act("set-wounds", target="Gunner", wounds=2)
    await gm.wait_for_seq((await ana.ask_take_back()).seq)
    async with terminal(gm) as screen:
        await screen.press("g", *"set wou", "enter")
        await screen.shows("Do it")
        form = screen.app.screen
        form.controls["target"].widget.value = "Gunner"
        await screen.pilot.pause()
        assert form.read() == {"target": "Gunner", "wounds": 2}
        await screen.press("escape", "y")
        await screen.shows("Ana: End turn: Courier", "and with it: Set wounds: Gunner")
        await screen.press("enter")
        await ana.wait_for(lambda: ana.panels.table.take_back_answer == "granted", 60)


async def test_a_stray_enter_spends_nothing_out_of_turn(gm, links, enter):
    await gm.act("start")
    last = [slot.name for slot in gm.panels.initiative.order if slot.name in {"Racer", "Fixer"}][-1]
    player = await enter(Client(links["player"], name="Ana"))
    seq = (await player.claim(last)).seq
    async with terminal(player) as screen:
        await screen.shows("for a Benny")
        await screen.press("enter", "t", *"quit?", "enter")
        await screen.shows("Ana says: quit?")
    assert player.seq == seq + 1


@pytest.mark.parametrize("opener", ["t", "g"])
async def test_typing_ahead_is_never_taken_for_commands(gm, opener):
    seq = (await gm.act("start")).seq
    async with terminal(gm) as screen:
        for key in f"{opener}upstage":
            screen.app.post_message(Key(key, key))
        await screen.shows("upstage")
    assert (await gm.chat("Nothing happened")).seq == seq + 1


async def test_a_spectator_has_no_moves_no_chat_and_no_secrets(gm, links, enter):
    async with terminal(await enter(Client(links["spectator"]))) as screen:
        await gm.act("start")
        await screen.shows(
            "watching", "Initiative", without=["Moves", "Chat", "Undo", "Black Bike"]
        )


async def test_an_outage_is_shown_and_chat_is_kept_through_it(relay, enter):
    async with terminal(await enter(Client(relay.link, name="Ana"))) as screen:
        relay.cut(stay_down=True)
        await screen.shows("Offline")
        await screen.press("t", *"hi", "enter")
        relay.refusing = False
        await screen.shows("Ana says: hi", without=["Offline"])


async def test_a_removed_seat_ends_the_screen_with_the_reason(gm, links, enter):
    player = await enter(Client(links["player"], name="Ana"))
    async with terminal(player) as screen:
        await gm.remove_seat(player.seat)
        async with asyncio.timeout(60):
            await screen.app.workers.wait_for_complete()
    assert screen.app.return_value.code == "wrong-token"


async def test_no_text_from_the_server_can_carry_escape_codes_or_markup(gm):
    """The server refuses control characters too, so these are put in after it."""
    await gm.act("start")
    texts = {"name", "label", "text", "title", "actor", "driver", "prompt", "roll", "lead", "words"}

    def poisoned(part, key=None):
        if isinstance(part, dict):
            return {key: poisoned(value, key) for key, value in part.items()}
        if isinstance(part, list | tuple):
            return [poisoned(value, key) for value in part]
        return f"[/b]\x1b[2J\u202e{part}" if key in texts and isinstance(part, str) else part

    gm._apply(msgspec.convert(poisoned(msgspec.to_builtins(await anext(gm.updates()))), Snapshot))
    async with terminal(gm) as screen:
        for keys in ([], ["enter"], ["escape", "g"], [*"wounds", "enter", "enter"]):
            await screen.press(*keys)
            await screen.shows("[/b]�[2J�")
            assert not UNSAFE.search(screen.text.replace("\n", ""))
            assert screen.text.count("�[2J") == screen.text.count("[/b]�[2J")


class TestSeats:
    @pytest.fixture(autouse=True)
    def state_folder(self, tmp_path, monkeypatch):
        monkeypatch.setattr(seats, "user_state_path", lambda *_, **__: tmp_path)

    async def seat(self, links, name):
        table = await seats.join_seat(links["player"], name)
        await table.close()
        return table.seat

    async def test_the_same_invitation_leads_back_to_the_same_seat(self, links):
        taken = [await self.seat(links, name) for name in ("Ana", "Ben", " ANA", None)]
        assert taken == ["s1", "s2", "s1", "s1"]

    async def test_a_removed_seat_is_taken_anew(self, links, gm):
        await gm.remove_seat(await self.seat(links, "Ana"))
        assert await self.seat(links, "Ana") == "s2"

    async def test_a_first_visit_needs_a_name(self, links):
        with pytest.raises(seats.NameNeededError):
            await self.seat(links, None)
