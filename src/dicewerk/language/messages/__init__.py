"""One module of messages for each area. `MESSAGES` maps a key to its English and its German text."""
