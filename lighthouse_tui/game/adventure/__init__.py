"""Places, and the people and treasure that a note puts in them."""
