"""What makes a preset a game: words for its results, and roles for its dice. They are data: see data/README.md."""
