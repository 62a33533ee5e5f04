"""The latest cost that someone has taken, which they may still lessen."""

from lighthouse_tui.game.state.value import Amount, Id, Number, Value


class Blow(Value, frozen=True):
    """A cost that is an outcome, a move of a clock or a track, or a step down on an open result."""

    bearer: Id
    label: str
    by: Number = 1  # the ticks or points, or an outcome's rating before any full row moved it up
    outcome: Id = 0
    clock: Id = 0
    room: Amount = 0  # the ticks that were empty on that clock or track, if it filled
    track: str = ""
    spilled: tuple[tuple[str, Number], ...] = ()  # the further moves of tracks, if it filled
    choice: int = 0  # its number
    answer: str = ""  # the name of what was chosen for it
    cleared: Amount = 0  # from the track that its row clears
    used: tuple[str, ...] = ()  # the ways of lessening it that work only once
    secret: bool = False
