"""A tree to counts over many rolls, with every die really rolled, in NumPy lanes."""
