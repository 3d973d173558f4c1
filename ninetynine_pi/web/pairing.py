"""Who is a parent: whoever can read the code on the OLED.

Wrong guesses slow down the guesser's own address and no other, and never change the code, so a
guesser cannot keep a parent out. A restart brings a new code, and forgets the guesses.
"""

import secrets

from ..english.pages import PageText
from ..rules.text import SECOND, fold
from .guards import Denied
from .rate_limiter import RateLimiter

GUESSES = 5
GUESS_AGAIN = 60 * SECOND


class Pairing:
    def __init__(self) -> None:
        self.code = _new_code()
        self._guesses = RateLimiter(GUESSES, GUESS_AGAIN)

    def use_code(self, guess: str, address: str, now: int) -> None:
        """Raises `Denied` unless it is the right one, which is then used up."""
        if wait := -(-self._guesses.wait(address, now) // SECOND):
            raise Denied(429, PageText.TOO_MANY_CODES(wait=wait), wait)
        typed = fold(guess).replace(" ", "")
        if not (typed.isascii() and secrets.compare_digest(typed, self.code)):
            self._guesses.spend(address, now)
            raise Denied(403, PageText.WRONG_CODE())
        self.code = _new_code()


def _new_code() -> str:
    return f"{secrets.randbelow(1_000_000):06}"
