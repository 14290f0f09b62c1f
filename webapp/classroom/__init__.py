"""Classes: seats, rounds, ranking, the debrief and the export. No routes and no SQL."""
