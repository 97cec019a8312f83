"""Serves one websocket: the handshake, then an answer to each frame that it sends."""
