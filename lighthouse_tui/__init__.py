"""A game master's screen for the terminal."""

__version__ = "1.0.0"
