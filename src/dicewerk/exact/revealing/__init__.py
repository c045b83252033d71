"""Rules that only read their pools. The dice are revealed as far as they are read, and forgotten once passed."""
