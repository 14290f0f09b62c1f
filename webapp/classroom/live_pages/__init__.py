"""What the dashboard, the projector and a student's pages poll for."""
