"""What is worked out from rolls, distributions and series."""
