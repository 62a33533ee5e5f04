"""The dialogs that find things, and help."""
