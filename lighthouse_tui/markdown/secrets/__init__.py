"""Telling the players' prose from the rest. Where it is unclear, it is the GM's."""
