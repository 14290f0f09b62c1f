"""Everything that a class does. Each folder is a thing that its teacher would name."""
