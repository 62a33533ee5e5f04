"""The base of everything that is saved."""

import msgspec


class Value(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Immutable, so that an unchanged part is the same object and need not be redrawn or rewritten.

    A default is part of the file format: it is left out when saving, so it may never change.
    """
