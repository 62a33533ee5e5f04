"""From a file to grids or records: a module for each format, which says only what it marks."""
