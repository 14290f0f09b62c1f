"""One board a day for each game, the same for everyone on this site."""
