"""Characters from other programs. `characters.read_characters` is the way in."""
