"""What the referee asks of the plug-in devices."""

from collections.abc import Mapping

from ..rules.immutable import immutable


@immutable
class Wanted:
    """What the referee wants of the devices just now. Only they can make sense of a name."""

    buttons: Mapping[int, str]  # By seat: the name of the button that it has learned.
    playing: frozenset[int] = frozenset()
    learning: bool = False  # Every press is a `NewButton`.
