"""The editor in which a host draws a board."""
