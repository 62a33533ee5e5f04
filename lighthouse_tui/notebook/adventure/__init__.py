"""What a note prepares for play: its places, clues, factions, complications and foes."""
