"""One roll: what is asked, what bears on it, its dice, their facts, its band and its odds."""
