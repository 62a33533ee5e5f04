"""The sizes past which input is refused."""

from lighthouse_tui.errors import Refusal

DICE = 1_000
NUMBER = 1_000_000
POOL_DICE = 100
DEPTH = 20
NAME = 100
COMMAND = 10_000
CHARACTERS = 500
OUTCOMES = 2_000
ITEMS = 500
HANDOUTS = 1_000
THREADS = 1_000
PLACES = 2_000
CLUES = 2_000
FACTIONS = 500
WHISPERS = 20  # that a phone keeps in view
WAITING_RESULTS = 5  # of one player's own rolls
MOVES = 1_000
THINGS = 5_000
FORMULA = 300  # characters
EFFECT = 2_000  # characters
EFFECT_COMMANDS = 30  # in one effect
EFFECT_DEPTH = 8  # effects that set one another off
EFFECT_TOTAL = 2_000  # commands that one request sets off
EXPLOSIONS = 9  # of one die in a game's roll
TRACKS = 50
ROWS = 1_000_000  # in one import
FILE_ROWS = 500_000  # a table of more would be over FILE_BYTES as it is stored
CORRECTED_STEPS = 1_000  # beyond this session and the one before
FILE_MEGABYTES = 20
FILE_BYTES = FILE_MEGABYTES * 1_000_000
NOTE_MEGABYTES = 5
NOTE_BYTES = NOTE_MEGABYTES * 1_000_000
NOTES = 200_000
EMBED_DEPTH = 8
EMBEDS = 2_000  # depth alone would let notes that each embed the next ten times make millions
EMBEDDED_CHARACTERS = 10_000_000
HANDOUT_CHARACTERS = 100_000
PICTURES = 20  # in one handout
PICTURE_MEGAPIXELS = 50


def check(size: int, limit: int, what: str) -> None:
    """Refuse a size over its limit. `what` completes "The limit is 1,000 ..."."""
    if size > limit:
        raise Refusal(f"The limit is {limit:,} {what}.")
