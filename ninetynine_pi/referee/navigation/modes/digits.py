"""Keying in a number. The 10 key is ten by itself and 0 after a digit, and -10 is minus."""

from collections.abc import Callable, Sequence

from ....english.screen import Text
from ....signals import screens
from ....signals.keys import Key
from ....signals.messages import Words
from ..controls import Controls, Mode
from .menu import Menu

LONGEST = 4


def typed_by(keys: Sequence[Key]) -> str:
    """The 10 key twice is a lone 0."""
    sign, digits = "-" * (keys.count(Key.MINUS_TEN) % 2), ""
    for key in keys:
        if key is Key.TEN and digits:
            digits = "0" if [k for k in keys if k.value.isdigit()] == [key, key] else f"{digits}0"
        elif key.value.isdigit():
            digits += key.value
    return sign + digits[:LONGEST]


def number_in(typed: str) -> int | None:
    return int(typed) if typed.lstrip("-") else None


class Digits(Mode):
    """Menu ends it. So does a number among `choices` that can be the start of no other."""

    forgotten_after = Menu.forgotten_after

    def __init__(
        self,
        controls: Controls,
        title: Words,
        done: Callable[[int], object],
        choices: Sequence[int] = (),
    ) -> None:
        super().__init__(controls)
        self._title, self._done, self._choices = title, done, choices
        self._keys: list[Key] = []

    def screen(self) -> screens.Screen:
        hint: Words = Text.MENU_WHEN_DONE if self._keys else Text.HOW_TO_TYPE
        if self._choices:
            hint = Text.FROM_TO(low=self._choices[0], high=self._choices[-1])
        return screens.Number(self._title, "", typed_by(self._keys), hint)

    def key(self, key: Key, at: int) -> None:
        if key is Key.UNDO and not self._keys:
            self.controls.close()
        elif key is Key.UNDO:
            self._keys.pop()
        elif key is not Key.MENU:
            self._keys = [*self._keys, key][: 2 * LONGEST]
        typed = typed_by(self._keys)
        number = number_in(typed)
        begun = [choice for choice in self._choices if str(choice).startswith(typed)]
        whole = begun == [number] or (key is Key.MENU and (number in begun or not self._choices))
        if number is not None and whole:
            self.controls.close(everything=not self._choices)
            if isinstance(opened := self._done(number), Mode):
                self.controls.open(opened)
        elif self._choices and not begun:
            self._keys.clear()
