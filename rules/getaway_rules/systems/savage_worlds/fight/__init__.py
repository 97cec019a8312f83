"""A fight with no map (SW-35 to SW-38). A ruleset gets it by listing `scene.FIGHT`."""
