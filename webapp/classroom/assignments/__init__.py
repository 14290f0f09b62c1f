"""Work that students do in their own time: a lesson to master, or some boards to play."""
