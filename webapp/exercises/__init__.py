"""Programming exercises: students write a game or a bot, and Burrow runs it with no site."""
