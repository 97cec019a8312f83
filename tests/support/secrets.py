"""Scenarios with a marker word in their secrets."""

from tests.support.play import Play

SECRET = "Xyzzy"
NAMED = ("weapons", "systems")
CREW_AND_SEAT = ("driver", "passengers", "player", "group")


def with_secrets(scenario):
    """The same encounter with an ambush waiting, and a marker on every secret that is a name."""
    game = Play(scenario).game
    for entry in (*scenario["characters"], *scenario.get("vehicles", ())):
        entry["notes"] = SECRET
        if not game.is_open(entry["name"]):
            entry.update({key: marked(value) for key, value in entry.items() if key in NAMED})
    for key in ("characters", "vehicles"):
        for side in ("quarry", "pursuer") if scenario.get(key) else ():
            ambusher = {k: v for k, v in scenario[key][-1].items() if k not in CREW_AND_SEAT}
            ambusher |= {"name": f"{SECRET} {side} {key}", "side": side, "secrecy": "hidden"}
            scenario[key].insert(0, ambusher)
    return scenario


def marked(named):
    return [
        f"{item} {SECRET}" if isinstance(item, str) else item | {"name": f"{item['name']} {SECRET}"}
        for item in named
    ]
