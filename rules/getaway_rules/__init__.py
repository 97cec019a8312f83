"""The engine: it lists what may be done, and decides what comes of it. No I/O, no clock."""
