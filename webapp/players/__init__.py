"""Who is asking: their session, their limits, and making their requests safe to repeat."""
