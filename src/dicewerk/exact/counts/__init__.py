"""Texts that score a named pool by how often its faces show, worked out one face at a time."""
