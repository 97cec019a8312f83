"""Work on whole logs: replays, exports, imports, forks, and the list of encounters."""
