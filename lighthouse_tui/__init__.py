"""A game master's screen for the terminal."""

__version__ = "2.0.0"
