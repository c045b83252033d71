"""The public functions and their result classes. Import them from `dicewerk` itself."""
