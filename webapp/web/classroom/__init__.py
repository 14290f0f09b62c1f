"""The pages of a class: for its students, its host and its projector."""
