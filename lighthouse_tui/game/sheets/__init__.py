"""What a character's sheet holds, and what it is made from."""
