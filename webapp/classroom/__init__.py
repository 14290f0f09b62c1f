"""Classes: seats, rounds, ranking, the debrief and the export."""
