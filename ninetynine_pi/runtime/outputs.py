"""Hands each thing that the referee puts out to whoever deals with it. None of it waits."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from ..signals.camera import Watch
from ..signals.cues import Sound
from ..signals.effects import Effect, Reply, ShutDown
from ..signals.events import Happened
from ..signals.phones import LetIn, Reach
from ..signals.storage import StoreCommand
from ..signals.views import Frame, Lamp, View
from ..trace.recorder import Recorder
from .worker import Worker


@dataclass
class Outputs:
    light: Callable[[Mapping[int, Lamp], int], None]
    screen: Worker[Frame]
    sound: Worker[Sound]
    store: Worker[StoreCommand]
    recorder: Recorder
    reply: Callable[[Reply], None]
    shut_down: Callable[[], None]
    watch: Callable[[Watch], None]
    let_in: Callable[[Reach], None]
    watchers: list[Callable[[View], None]] = field(default_factory=list)
    listeners: list[Callable[[Sound], None]] = field(default_factory=list)
    followers: list[Callable[[Happened], None]] = field(default_factory=list)
    view: View | None = None

    def show(self, view: View) -> None:
        last, self.view = self.view, view
        if not last or view.frame != last.frame:
            self.screen.put(view.frame)
        if not last or view.state != last.state:
            for watcher in self.watchers:
                watcher(view)

    def carry_out(self, effects: Sequence[Effect], now: int) -> None:
        # What one input changed is stored together or not at all.
        if stored := self.recorder.follow(effects, now):
            self.store.put(*stored)
        for effect in effects:
            match effect:
                case Sound():
                    self.sound.put(effect)
                    for listener in self.listeners:
                        listener(effect)
                case Happened():
                    for follower in self.followers:
                        follower(effect)
                case Reply():
                    self.reply(effect)
                case Watch():
                    self.watch(effect)
                case LetIn(reach):
                    self.let_in(reach)
                case ShutDown():
                    self.shut_down()
