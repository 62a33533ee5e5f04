"""The one error that the GM ever sees."""


class Refusal(Exception):
    """Nothing was changed. The message is a plain sentence that names the cause."""
