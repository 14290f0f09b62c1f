"""One person across all the features: their pass, and merging, exporting or deleting work."""
