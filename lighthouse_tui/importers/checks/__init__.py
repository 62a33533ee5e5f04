"""Settling a table's dice and links, and naming what the GM should look at."""
