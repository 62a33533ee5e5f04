"""Other people's files: random tables, books and characters. Loaded only when one is imported."""
