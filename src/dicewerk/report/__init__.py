"""Results as JSON, CSV, text and chart specifications."""
