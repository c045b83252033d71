"""Results as Vega-Lite specifications, for files, notebooks and the page alike."""
