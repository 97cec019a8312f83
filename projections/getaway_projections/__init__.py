"""Pure folds of the log: the game, the seats, the timeline, and what each viewer sees."""
