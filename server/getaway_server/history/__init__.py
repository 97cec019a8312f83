"""Works on whole logs: exports, imports, forks, and the list of encounters."""
