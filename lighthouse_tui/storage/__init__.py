"""Everything that touches the disk: saves, history, rulesets, settings and imports."""
