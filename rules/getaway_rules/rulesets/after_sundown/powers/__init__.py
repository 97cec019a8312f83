"""Powers in play: Power Points, activating a power, and what follows from it."""
