"""The sizes past which notes are skipped or cut off."""

NOTE_MEGABYTES = 5
NOTE_BYTES = NOTE_MEGABYTES * 1_000_000
NOTES = 200_000
EMBED_DEPTH = 8
# Depth alone would let notes that each embed the next ten times make millions of copies.
EMBEDS = 2_000
EMBEDDED_CHARACTERS = 10_000_000
HANDOUT_CHARACTERS = 100_000
