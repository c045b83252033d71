"""German and English: the messages, and each language's way to write numbers."""
