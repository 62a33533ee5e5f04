"""The dialogs of a roll, from setting it up to paying for it."""
