"""The trail: whole boards to play after each lesson, and the stars that they earn."""
