"""Random tables: finding one, drawing on it, and the secret parts of a row."""
