"""The parts of a ruleset, and their checks."""
