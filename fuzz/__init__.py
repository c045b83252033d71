"""Fuzzing. Only a DiceError, or a 4xx answer, may come out."""
