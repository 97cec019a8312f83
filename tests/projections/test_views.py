from msgspec.structs import replace

from getaway_events.cast import CharacterWounded
from getaway_events.dice import Die, Modifier, Roll
from getaway_events.scene import FactNoted
from getaway_projections.journal.pages import backwards, last_page
from getaway_projections.journal.rolls import spell_roll
from getaway_projections.numbers import Numbers
from getaway_projections.viewer import GM, SPECTATOR
from getaway_server.catalogue import examples
from getaway_server.views.replay import paged
from tests.support.play import Play, player
from tests.support.rooftops import chimney_row, started


def with_cart(**keys):
    cart = {"name": "Cart", "side": "pursuer", "top_speed": "20 mph", "driver": "Watchman"}
    return Play(chimney_row() | {"vehicles": [cart | keys]})


def test_a_masked_actor_shows_its_wounds_but_no_numbers():
    panels = with_cart().act("set-wounds", target="Cart", wounds=1).panels(player("Burglar"))
    assert (panels.vehicles[0].wounds, panels.vehicles[0].top_speed) == (1, None)
    assert [(row.name, row.points) for row in panels.characters] == [
        ("Burglar", 1),
        ("Watchman", None),
    ]
    assert list(panels.sheets) == ["Burglar"]


def test_a_masked_roll_shows_its_outcome_but_no_dice():
    play = started().act("end-turn").dice(6).act("leap")
    assert "Watchman's leap: across." in play.story(SPECTATOR)
    assert "Watchman rolls" not in play.story(SPECTATOR)
    assert "Watchman rolls a leap: 6 on a d6, Legs +2, for 8 against 5." in play.story(GM)


def test_a_hidden_vehicle_hides_its_crew():
    panels = with_cart(secrecy="hidden").panels(SPECTATOR)
    assert (panels.vehicles, [row.name for row in panels.characters]) == ((), ["Burglar"])


def test_a_player_knows_their_own_character_and_its_vehicle_though_they_are_masked():
    assert list(with_cart().panels(player("Watchman")).sheets) == ["Cart", "Burglar", "Watchman"]


def test_a_player_shares_the_spectators_panels_only_while_nothing_is_told_to_them_alone():
    play, burglar = started(), player("Burglar")
    assert burglar.alike(play.game) == SPECTATOR
    play.commit([FactNoted("Loose tile", "third row", audience=("Burglar",))])
    assert "Loose tile" in [fact.label for fact in play.panels(burglar).chase.facts]
    assert "Loose tile" not in [fact.label for fact in play.panels(SPECTATOR).chase.facts]


def test_released_secrets_show_sheets_but_never_notes():
    sweep = started().panels(replace(SPECTATOR, released=True)).sheets["Sweep"]
    assert sweep["legs"] == 1
    assert "notes" not in sweep


def test_a_line_about_somebody_hidden_stays_secret_even_if_a_rule_calls_it_public():
    play = started()
    play.commit([CharacterWounded("Sweep", 1, audience="everyone")])
    assert "Sweep takes 1 Wound." in play.story(GM)
    assert "Sweep" not in play.story(SPECTATOR)


async def test_pages_of_the_journal_join_up_to_the_whole():
    play = started()
    for turn in range(250):
        play.act("end-turn")
        if turn % 7 == 0:
            play.undo()
    pages = [last_page(Numbers(play.timeline), GM, play.timeline.head)]
    while pages[0].earlier:
        before = pages[0].journal[0].seq
        pages.insert(
            0, await paged(backwards(Numbers(play.timeline), GM, play.timeline.head, before))
        )
    assert len(pages) > 2
    assert [line for each in pages for line in each.journal] == play.lines()


def test_a_roll_reads_aloud_with_its_aces_and_modifiers():
    dice = (Die(8, (8, 3)), Die(6, (4,), wild=True, counts=False))
    roll = Roll(what="Driving", dice=dice, modifiers=(Modifier("Handling", 2),), total=13, target=4)
    assert spell_roll("Courier", roll) == (
        "Courier rolls Driving: 11 on a d8 (aced: 8 + 3), 4 on the Wild Die, Handling +2, "
        "for 13 against 4."
    )


def test_odds_that_were_worked_out_for_the_gm_are_not_passed_on_to_a_player():
    play = Play(examples()["ring-road"]).act("start").pass_questions()
    while not any(row.action == "test" and row.actor == "Gunner" for row in play.offers()):
        play.pass_once()
    alone = play.panels(player("Gunner")).offers
    assert play.offer("test") not in alone
    assert play.offer_index.rows(player("Gunner")) == alone
