"""A page's stamps on the table's clock. Pure, and in microseconds.

Each message arrives some time after its stamp, so the least of those differences is the nearest
to the true offset between the clocks. The offset in use follows it only in a lull. Two presses of
a race are therefore moved by the same amount, and their margin is the one that the page saw.
"""

from collections import deque

from ..rules.text import SECOND

REMEMBERED = 30 * SECOND  # Two cheap clocks drift 3 ms apart in this time.
JUMP = 1 * SECOND


class PageClock:
    def __init__(self, stamp: int, arrived: int) -> None:
        self._offset = arrived - stamp
        self._least = deque([(arrived, self._offset)])  # Each is the least since its own arrival.

    def note(self, stamp: int, arrived: int, *, lull: bool) -> None:
        least = self._least
        while least and least[-1][1] >= arrived - stamp:
            least.pop()
        least.append((arrived, arrived - stamp))
        while arrived - least[0][0] > REMEMBERED:
            least.popleft()
        best = least[0][1]
        # After a jump, waiting for a lull would leave every press that far in the future.
        if lull or self._offset - best > JUMP:
            self._offset = best

    def read(self, stamp: int) -> int:
        return stamp + self._offset
