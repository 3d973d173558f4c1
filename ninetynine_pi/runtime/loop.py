"""The one loop: inputs to the referee, and what it makes of them to the outputs."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from queue import Empty, SimpleQueue
from typing import Protocol

from ..referee.referee import OnBug, Referee
from ..referee.timing import earliest
from ..rules.text import MILLISECOND, SECOND
from ..signals.inputs import Button, Clock, Input
from ..signals.views import View
from .outputs import Outputs

LAMP_FIRST = 7 * MILLISECOND  # About what a card takes to read.
AFTER_A_BUG_SECONDS = 0.05  # One that recurs must not take all of the processor.


def monotonic() -> int:
    return time.monotonic_ns() // 1000


class Polled(Protocol):
    """A part whose work is quick enough for the loop to do, and that says when it has some."""

    @property
    def due(self) -> int | None: ...

    def poll(self, now: int) -> Iterable[Input]: ...


class Inbox:
    """`post` and `wake` are safe from any thread, and from a signal handler."""

    def __init__(self) -> None:
        self._queue: SimpleQueue[Input | None] = SimpleQueue()

    def post(self, input: Input) -> None:
        self._queue.put(input)

    def wake(self) -> None:
        self._queue.put(None)

    def take(self, seconds: float | None) -> list[Input]:
        """All that has come, after waiting this long at most for the first."""
        try:
            taken = [self._queue.get(timeout=seconds)]
        except Empty:
            return []
        taken += [self._queue.get() for _ in range(self._queue.qsize())]
        return [input for input in taken if input]


class Loop:
    def __init__(
        self,
        referee: Referee,
        inbox: Inbox,
        parts: Sequence[Polled],
        outputs: Outputs,
        clock: Clock,
        buttons: Polled,
        shift: int,
        on_bug: OnBug,
    ) -> None:
        """`buttons` is among the `parts`. The referee's clock is `shift` ahead of `clock`."""
        self._shift, self._on_bug = shift, on_bug
        self.parts, self._buttons = list(parts), buttons
        self._referee, self._inbox = referee, inbox
        self._outputs, self._clock = outputs, clock
        # For a part whose inputs come over a network: up to when they are all known to be in. The
        # referee's time goes no further, so that what is late is never taken for what is missing.
        self.heard_until: Callable[[], int | None] = lambda: None
        self._later: list[Input] = []  # From after that time.
        self._stopping = False
        self.referee_due: int | None = clock()

    @property
    def due(self) -> int | None:
        due = self.referee_due
        referee = None if due is None or self._heard(due) < due else due
        return earliest(referee, *(part.due for part in self.parts))

    def run(self) -> None:
        while not self._stopping:
            try:
                due = self.due
                wait = None if due is None else max(0, due - self._clock()) / SECOND
                self.step(wait, patient=True)
            except Exception as error:  # It is a part's or an output's, and the game is unharmed.
                self._on_bug(error)
                time.sleep(AFTER_A_BUG_SECONDS)

    def stop(self) -> None:
        self._stopping = True
        self._inbox.wake()

    def step(self, wait: float | None = 0, *, patient: bool = False) -> None:
        """If `patient`, a press that is nearly confirmed goes first, to keep its lamp prompt."""
        inputs, now = self._gather(wait)
        if not inputs and (self.referee_due is None or self._heard(now) < self.referee_due):
            return
        if patient and (due := self._buttons.due) is not None and due - now <= LAMP_FIRST:
            while now < due and not any(isinstance(input, Button) for input in inputs):
                more, now = self._gather((due - now) / SECOND)
                inputs += more
        inputs.sort(key=lambda input: input.at)
        for input in inputs:  # The lamp answers a press before all else.
            if isinstance(input, Button) and input.down:
                self._referee.acknowledge(input, now + self._shift)
                self._outputs.light(self._referee.lamps, now)
        view = self._view_after(inputs, self._heard(now) + self._shift)
        self._outputs.light(self._referee.lamps, now)
        self._outputs.show(view)
        self._outputs.carry_out(self._referee.take_effects(), self._heard(now) + self._shift)
        due = earliest(self._referee.due, self._outputs.recorder.due)
        self.referee_due = None if due is None else due - self._shift

    def _view_after(self, inputs: Sequence[Input], now: int) -> View:
        """An input that trips a bug is lost, and those that came with it are not."""
        referee, shift = self._referee, self._shift
        for input in inputs:
            try:
                referee.feed(replace(input, at=input.at + shift) if shift else input)
            except Exception as error:
                referee.recover(error, input.at + shift)
        try:
            referee.advance(now)
            return referee.view
        except Exception as error:
            referee.recover(error, now)
            return referee.view

    def _heard(self, time: int) -> int:
        until = self.heard_until()
        return time if until is None else min(time, until)

    def _gather(self, wait: float | None) -> tuple[list[Input], int]:
        inputs = self._inbox.take(wait)
        now = self._clock()
        for part in self.parts:
            inputs += part.poll(now)
        inputs, self._later = self._later + inputs, []
        if (until := self.heard_until()) is not None:
            self._later = [input for input in inputs if input.at > until]
            inputs = [input for input in inputs if input.at <= until]
        return inputs, now
