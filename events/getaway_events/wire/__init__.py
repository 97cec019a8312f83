"""The shapes that travel between a server and its clients."""
