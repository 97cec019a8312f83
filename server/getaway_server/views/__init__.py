"""Builds what one viewer is shown, at present or in a replay. Nothing here uses a socket."""
