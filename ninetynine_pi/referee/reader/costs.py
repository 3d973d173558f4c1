"""Every cost that a reading can have, and the margins by which readings are compared.

A cost is the negative logarithm of a thing's chance, or of its rate per second. So costs add, and a
reading that costs 2.3 more than another is a tenth as likely. They were set by judgement and then
against `bench/children.py`, whose rates are assumed. Lengths of time are in seconds.
"""

from math import inf
from typing import NamedTuple

from ...rules.text import SECOND


class ByDelay(NamedTuple):
    """A cost for each length of delay, as pairs of the longest delay and its cost."""

    steps: tuple[tuple[float, float], ...]

    def of(self, delay: int) -> float:
        return next(cost for seconds, cost in self.steps if delay <= seconds * SECOND)


class Ramp(NamedTuple):
    """How much of a cost is due by now: none of it at `start`, and all of it from `end` on."""

    start: float
    end: float

    def of(self, age: int) -> float:
        return min(1.0, max(0.0, (age / SECOND - self.start) / (self.end - self.start)))


# A turn whose card or press is missing.
UNREAD = 3.0  # A press comes, and its card never does.
UNREAD_OPENING = 4.0  # This is dearer, since the first player's own card may be the one missing.
SILENT = 2.0  # The least for a turn that leaves no press, even where nobody presses.
PRESS_OVERDUE = Ramp(0.7, 2)  # After a card, its missing press comes to count against it.
USUAL_FORGETTING = 0.05  # The share of turns with no press, before the table has shown its own,
USUAL_FORGETTING_WITHOUT_A_RACE = 0.4  # and the same with the race off.
RAREST_HABIT = 0.05  # No seat is trusted always to do a thing, or never to.

# A card and its own press.
PRESS_AFTER_CARD = ByDelay(((1.2, 0.2), (2, 1.4), (4, 3.0), (10, 4.0), (inf, 5.0)))
PRESS_AFTER_LATE_CARD = 1.4  # The least where a scorekeeper is behind.
SPURRED = 2.0  # The most for a slow press that the next card brings on.
OVERTAKEN_UNREAD = 3.0  # The least for a press after the next card, if its own was not read.
USUAL_PRESSING_FIRST = 0.3  # The share of keyed turns whose press comes first, to begin with.
AS_LAST_TIME = 0.6  # The weight of the order in a player's last turn, against their habit.
KEY_AFTER_PRESS = 0.4  # The key comes as soon after the press as that player's usually does,
SLOW_KEY_AFTER_PRESS = 2.0  # or later, but while an early press is still waiting for its card.
SOONEST_KEY_OVERDUE = 2.0  # No player is expected to find their key in less time than this.
SCAN_AFTER_PRESS = ByDelay(((0.5, 0.0), (inf, 1.3)))

# A press that is nobody's draw.
IDLE = 6.0
IDLE_BETWEEN_ROUNDS = 4.0
EXPECTED_IDLE = 2.0  # It follows a refused card, or a card that its player had pressed for.
FIDGETING = 1.5  # An idle press costs this much less for each other one that its seat just made.

# A card that is not the next player's play.
TOO_HIGH = 1.8
OUT_OF_TURN = 5.5
JUST_AHEAD = 1.5  # More for the very next seat, where asking about a missed card is safer.
TAKEN_BACK_UNASKED = 4.0  # A card out of turn is taken back though the table never said so.
JUMP = 9.0  # Play has gone on from a seat whose turn it was not.
OTHER_SOURCE = 3.0  # A card is keyed at a table that scans, or the other way round.
GATHERED = ByDelay(((1.2, 1.0), (inf, 2.4)))  # Cards that are being gathered up come quickly.
UNTAPPED = 6.0  # A round begins without its dealer's tap.

# A card that arrives twice.
SAME_KIND = 2.6  # A repeat is let off this, since a card that is new could have been any of 14.
KEYED_TWICE = ByDelay(((1, 3.1), (1.5, 4.6), (inf, inf)))
KEYED_AND_SCANNED = ByDelay(((2.5, 3.4), (5, 5.6), (15, 7.6), (inf, inf)))
REPEAT_PAST_A_CARD = 1.5  # More for each card that has come between the two.
REPEAT_PAST_ITS_PRESS = 1.5  # More if its player pressed between the two taps of the key.
REPEAT_WHILE_BEHIND = 3.0  # More from a scorekeeper who is behind, and so keys in bursts.

# A question and its answer.
ANSWER = 1.2
UNASKED_ANSWER = 6.0
UNANSWERED = 2.0
ANSWER_OVERDUE = Ramp(6, 20)
CONTRADICTED = 8.0  # A player's own word is against the reading.
DISOWNED = 2.5  # A player says "nothing" of a turn that is read as theirs.

# A hold.
HELD_OUT_OF_TURN = 4.5
NOT_STUCK = 3.0  # A player says "stuck" at a total where every card is safe.

# The length of a turn, whose logarithm is taken to be normal, but with tails that stop rising.
USUAL_PACE = 3.5
PACE_SPREAD = 0.42
HURRIED = 2.5  # The most for a turn of under a second,
BRISK = 1.3  # for any other that is quicker than usual,
SLOW = 2.2  # and for one that is slower.

# A scorekeeper who is behind, so that presses run ahead of cards.
MAY_LAG = 0.5  # At the start of a game, before it is known how the cards come.
LAG_BEGINS = 4.0  # Where one person may be keying all the cards.
NAMED_LAG_BEGINS = 1.0  # The same, where the family has said that one person is.
OWN_KEY_AFTER_PRESS = 5.0  # There, a player who has pressed keys their own card after all.
LAG_CHANGES = 7.0  # It ends, or begins anywhere else.
RACE_WHILE_BEHIND = 1.0  # A press comes just after the last player's, who was slow to the pile.
CARD_FIRST_IN_LAG = 3.3
PROMPT_OPENING = 0.8  # The first card comes before any press, from one who is yet to be seen late.
KEYED_AFTER_ANSWER = 2.0  # The scorekeeper catches up with a card that its player has told.
KEYED_AFTER_THE_ROUND = 1.5  # The same, once that round is over.
CATCHING_UP = 1.0  # The most for a card that is keyed straight after the last, however late it is.
PASSED_OVER = 5.0  # The scorekeeper never keys a card.
HARDLY_LATE = 3.5  # A card follows its press so closely that its own player may have keyed it.
FIRST_LAG = ByDelay(((7, 1.8), (inf, 2.5)))  # It is not yet known how far behind they usually are.
STILL_NOT_KEYED = 1.5  # For each standard deviation by which a card is later than usual.
ODD_LAG = 3.0  # The most for a card that is much earlier or later than they usually are.

# Margins between readings.
FAR_FETCHED = 11.0  # A reading that costs this much more than the best is dropped.
SCOREKEEPER_SHOWN = 3.0  # The same for one with no scorekeeper, if the best has one who is behind.
IN_DOUBT = 2.0  # One within this much of the best is a real rival.
MAY_BE_BEHIND = 3.5  # One within this much that has a scorekeeper holds up "stuck" and a penalty.
TO_ASK = 1.0  # A question must be this much cheaper than keeping quiet,
TO_ASK_WHILE_BEHIND = 2.5  # or this much if a scorekeeper may be behind,
TO_REPROVE = 2.0  # and "take that card back" this much.
FASTEST_CHANGE = 3.0  # No cost changes by more than this in a second.
