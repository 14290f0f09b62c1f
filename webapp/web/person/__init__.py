"""The "You" page, passes, the export and deletion."""
