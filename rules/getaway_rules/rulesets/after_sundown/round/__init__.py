"""The 12-second round: initiative, movement, attacks and the ways of escaping them."""
