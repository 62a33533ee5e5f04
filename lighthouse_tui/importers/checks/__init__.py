"""Settling a table's name, dice and links, and noting what the GM should look at."""
