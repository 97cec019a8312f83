"""One encounter, over real websockets and with real dice, through every kind of scene."""

from getaway_clients import Client
from tests.rules.after_sundown.scenes import AXE, hunter, prey, scenario, vehicle

NIGHT = scenario(
    "close-quarters",
    prey(edge=1),
    hunter(weapons=[AXE]),
    hunter("Trucker"),
    vehicle("Car", "quarry", None, "140 km/h", secrecy="hidden"),
    vehicle("Truck", "pursuer", "Trucker", secrecy="hidden"),
    options={"dice": "typed"},
)
STORM = {
    "kind": "drive",
    "engine_running": False,
    "lead": "wide",
    "conditions": "Storm",
    "slowdown": "30 km/h",
    "safe_speed": "80 km/h",
    "route": [{"name": "Driveway"}, {"name": "Bridge"}, {"name": "Town"}],
}


class Night:
    def __init__(self, gm, ana):
        self.gm, self.ana = gm, ana

    async def act(self, client, action, **values):
        seq = self.gm.seq
        await client.act(action, values)
        await self.gm.wait_for_seq(seq + 1, 60)

    async def nurse(self, action, **values):
        """Ana takes the offer once it has reached her own screen."""
        offer = self.gm.offer(action, "Nurse").id
        await self.ana.wait_for(lambda: offer in [own.id for own in self.ana.offers], 60)
        await self.act(self.ana, offer, **values)

    async def rule(self, action, **values):
        await self.act(self.gm, action, **values)

    async def roll(self, name, dice, hits):
        offer = self.gm.offer("dice")
        assert (offer.actor, len(offer.dice)) == (name, dice)
        faces = [6] * hits + [1] * (dice - hits)
        await (self.nurse if name == "Nurse" else self.rule)("dice", faces=faces)

    @property
    def scene(self):
        return self.gm.panels.chase.kind, self.gm.panels.chase.outcome


async def break_away(night):
    await night.rule("start")
    await night.roll("Nurse", 6, 1)
    await night.roll("Slasher", 6, 2)
    await night.nurse("disengage")
    await night.rule("decline")
    await night.rule("attack")
    await night.nurse("decline")
    await night.roll("Slasher", 5, 0)
    await night.roll("Nurse", 4, 3)
    await night.nurse("keep")


async def lose_a_short_chase(night):
    await night.rule("next-scene")
    await night.nurse("stunt", threshold=2)
    await night.roll("Nurse", 5, 2)
    await night.nurse("keep")
    await night.rule("match")
    await night.roll("Slasher", 6, 2)
    assert night.scene == ("short-chase", "caught")


async def hide_and_sneak_out(night):
    await night.rule("new-scene", scene={"kind": "hide-and-seek", "area": "basement"})
    await night.rule("start")
    await night.nurse("hide")
    await night.roll("Nurse", 3, 1)
    await night.nurse("keep")
    await night.rule("seek", time=5, unit="minutes")
    await night.roll("Slasher", 5, 2)
    await night.nurse("sneak")
    await night.roll("Nurse", 3, 1)
    await night.nurse("reroll")
    await night.roll("Nurse", 2, 1)
    assert night.scene == ("hide-and-seek", "escaped")


async def start_the_car(night):
    await night.rule("new-scene", scene=STORM)
    await night.rule("set-secrecy", target="Car", secrecy="open")
    await night.rule("start")
    await night.roll("Nurse", 6, 3)
    await night.roll("Slasher", 6, 0)
    await night.rule("declare-move", pace="exhausting-run", toward="Car")
    await night.nurse("declare-move", pace="rapid-jog", toward="Car")
    await night.nurse("get-in")
    await night.nurse("start-engine")
    await night.nurse("end-turn")
    assert night.gm.panels.vehicles[0].conditions == ("stalled",)
    await night.rule("attack", target="Car")
    await night.roll("Slasher", 5, 0)
    await night.roll("Nurse", 8, 2)
    await night.rule("end-turn")


async def race_through_the_storm(night):
    await night.rule("set-secrecy", target="Truck", secrecy="masked")
    await night.nurse("drive", speed=70)
    await night.roll("Nurse", 5, 2)
    await night.rule("drive", speed=90)
    await night.roll("Trucker", 6, 3)
    assert night.gm.panels.chase.leads[0].lead == "narrow"
    await night.nurse("drive", speed=65)
    await night.roll("Nurse", 5, 1)
    assert night.scene == ("drive", "arrived")


async def test_a_whole_night_is_one_encounter_with_the_same_wounds_and_edge(server):
    links = (await server.create(NIGHT)).links
    async with (
        Client(links["gm"]) as gm,
        Client(links["player"], name="Ana") as ana,
        Client(links["spectator"]) as spectator,
    ):
        await gm.wait_for_seq((await ana.claim("Nurse")).seq, 60)
        night = Night(gm, ana)
        await break_away(night)
        await lose_a_short_chase(night)
        await hide_and_sneak_out(night)
        await start_the_car(night)
        await race_through_the_storm(night)
        await spectator.wait_for(lambda: spectator.panels.chase.outcome == "arrived", 60)
        nurse, car = spectator.panels.characters[0], spectator.panels.vehicles[0]
        assert (nurse.wounds, nurse.points, car.wounds) == (1, 0, 3)
        story = " ".join(line.text for line in spectator.journal)
        assert "Nurse's sneak: away unseen" in story
        assert not any(secret in story for secret in ("Axe", "Slasher rolls", "5 minutes"))
