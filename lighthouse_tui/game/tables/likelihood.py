"""How likely a yes is."""

# On a d100.
LEAST_FOR_YES = {"certain": 11, "likely": 26, "even": 51, "unlikely": 76, "remote": 91}


def is_twist(face: int) -> bool:
    """Whether the d100's two digits match."""
    return face % 11 == 0 or face == 100
