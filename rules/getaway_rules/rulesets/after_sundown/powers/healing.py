"""What Power Points heal (AS-55)."""

from getaway_projections.game import Game

from ..conditions import DEAD, has


def healed(boxes: str, points: int) -> str:
    """Return a track after these points: each takes off two Normal boxes, or else a Lethal one."""
    for _ in range(points):
        boxes = boxes.replace("N", "", 2) if "N" in boxes else boxes.replace("L", "", 1)
    return boxes


def points_to_heal(game: Game, name: str) -> int:
    """Return the points that would heal all that can be healed within a scene."""
    boxes = "" if has(game, name, DEAD) else game.character(name).boxes
    return boxes.count("L") + (boxes.count("N") + 1) // 2
