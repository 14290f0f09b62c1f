"""The pages of rounds: running one, playing one, the results and the debrief."""
