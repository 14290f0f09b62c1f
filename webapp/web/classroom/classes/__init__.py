"""A class's own pages: hosting one, its settings, and a student's class page."""
