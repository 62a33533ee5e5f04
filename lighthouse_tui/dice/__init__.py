"""Dice notation, rolling and odds. The random source is always passed in."""
