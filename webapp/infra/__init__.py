"""What any site needs: settings, a clock, the database and its migrations, solver processes."""
