"""The dialogs about characters, and what they hold."""
