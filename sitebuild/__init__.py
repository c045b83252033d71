"""Builds the page as static files that need no server. docs/hosting.md tells how to use them."""
