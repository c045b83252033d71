"""Tree to one roll, with every die."""
