"""Which mode a game's phase calls for, and which its question."""

from ....rules.state import Phase
from ...live.situation import Question, Situation, Unchosen, Unread
from ..controls import Controls, Mode
from .calling import Calling
from .choice import Choice
from .dealing import Dealing
from .over import Over
from .pause import Pause
from .play import Play
from .quiz import Quiz
from .what_card import WhatCard

_BY_PHASE: dict[Phase, type[Mode]] = {Phase.DEAL: Dealing, Phase.PLAY: Play, Phase.OVER: Over}


def phase_mode(game: Situation) -> type[Mode]:
    if game.state.paused:
        return Pause
    return Calling if game.state.round and game.totals_called else _BY_PHASE[game.state.phase]


def question_mode(controls: Controls, question: Question) -> Mode:
    controls.table.outbox.clear()
    if isinstance(question, Unread):
        return WhatCard(controls, question)
    if isinstance(question, Unchosen):
        return Choice(controls, question)
    return Quiz(controls, question)
