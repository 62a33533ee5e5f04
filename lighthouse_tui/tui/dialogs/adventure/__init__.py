"""The dialogs of an evening: time, places, tables and what is going on."""
