"""The page, and its routes on a server or in the browser itself."""
