"""A check's pages for students, and the report for their teacher."""
