"""The table's clock goes on through restarts, so that stored stamps keep their meaning."""

from ..rules.text import SECOND

OFF_FOR = 30 * SECOND  # A Pi does not know how long it was off. It takes about this long to start.


def clock_shift(stored: object, now: int) -> int:
    """Returns what to add to the monotonic clock, which reads `now`, to get the table's.

    `stored` is the shift that was last in use and the table's time at its last write. A trace
    gives no shift, and then the clock goes on from exactly that time.
    """
    match stored:
        case [int(shift), int(last)] if now + shift >= last:
            return shift  # Only the program has restarted.
        case [int(), int(last)]:
            return last + OFF_FOR - now
        case [None, int(last)]:
            return last - now
    return 0
