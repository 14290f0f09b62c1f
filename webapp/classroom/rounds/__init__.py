"""One board that the whole class plays at once, with its leaderboard and its debrief."""
