"""Totals that are cut short at a quick table, by the clips' real lengths.

The careful children of `child_table` lay a card every 1.6 s, and one in ten is in a true race. What
the referee says goes through the announcer to a speaker on a fake clock. A total is cut unless its
call begins before the next total is made, and the speaker then plays the whole of its number.

The baseline is the same play, spoken simply: a card is named before its total, nothing is dropped
or varied, and each call cuts off the last unless that tells of a lost card.
"""

from dataclasses import replace
from math import inf
from random import Random
from unittest.mock import patch

from ninetynine_pi.referee.referee import Referee
from ninetynine_pi.referee.talker import Talker
from ninetynine_pi.rules.deckfile import shipped_deck
from ninetynine_pi.rules.house import HouseRules, Rule
from ninetynine_pi.signals.cues import BAD_NEWS, REMARKS, SMALL, Call, Cue, Sound
from ninetynine_pi.signals.storage import SavedState
from ninetynine_pi.signals.table_config import TableConfig
from ninetynine_pi.sound.announcer import Announcer
from ninetynine_pi.sound.audio import RATE, as_wav, length
from ninetynine_pi.sound.calls import LEAD_IN, as_audio

from .child_table import SECOND, Children, ChildTable
from .rows import percentile, row

GAMES, ROUNDS = 45, 3
WAV_HEADER = 44
PACES = {"1.6 s a turn": (1.6, 1.6), "2 to 5 s a turn": (2, 5)}


class NotedReferee(Referee):
    """Notes each sound, with its time in seconds."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.sounds = []

    def take_effects(self):
        effects, now = super().take_effects(), self.table.outbox.now / SECOND
        self.sounds += [(now, each) for each in effects if isinstance(each, Sound)]
        return effects


def sounds_of_a_game(seed, pace):
    seats = list(range(1, 3 + seed % 9))
    rules = HouseRules(shipped_deck("classic")).changed(Rule("rounds", 99))
    referee = NotedReferee(TableConfig(rules), SavedState({"seats": seats}), 0)
    table = ChildTable(referee, seats, Children(pace=pace), Random(seed))
    all(table.round() for _ in range(ROUNDS))
    return referee.sounds


def announced(sounds):
    """Returns each WAV file that the announcer starts, with its time. There is a buzzer too."""
    now, coming, played = 0.0, list(sounds), []

    class Speaker:
        def play(self, wav):
            played.append((now, wav))
            return True

    def interrupted(seconds):
        nonlocal now
        newer = bool(coming) and coming[0][0] < now + seconds
        now = max(now, coming[0][0]) if newer else now + seconds
        return newer

    announcer = Announcer(lambda hertz: None, Speaker(), interrupted)
    while coming:
        at, sound = coming.pop(0)
        now = max(now, at)
        announcer.play([sound])
    return played


def announced_simply(sounds):
    calls = [(at, sound) for at, sound in sounds if any(c.call not in SMALL for c in sound.cues)]
    played, free_at, untold = [], 0.0, ()
    for (at, sound), (following, _) in zip(calls, [*calls[1:], (inf, None)], strict=True):
        sound, start = replace(sound, cues=(*untold, *sound.cues)), max(at, free_at)
        untold = tuple(cue for cue in sound.cues if cue.call in BAD_NEWS)
        if start < following:
            audio = as_audio(sound)
            played.append((start, as_wav(audio, sound.volume)))
            free_at, untold = start + length(audio) * bool(untold), ()
    return played


def delays(sounds, played):
    """Returns how long after each total was made its number ended, or None if it was cut."""
    totals = [(at, s, cue.number) for at, s in sounds for cue in s.cues if cue.call is Call.TOTAL]
    stops = [start for start, _ in played[1:]] + [inf]
    found = []
    for (at, sound, total), (stale, *_) in zip(totals, [*totals[1:], (inf,)], strict=True):
        alone = as_audio(replace(sound, cues=(Cue(Call.TOTAL, number=total),)))
        number = as_wav(alone[round(LEAD_IN * RATE) :], sound.volume)[WAV_HEADER:]
        found.append(None)
        for (start, wav), stop in zip(played, stops, strict=True):
            if at <= start < stale and number in wav:
                end = start + (wav.index(number) + len(number) - WAV_HEADER) / 2 / RATE
                if end <= stop:
                    found[-1] = end - at
                    break
    return found


def measure(pace, games, *, simply=False):
    def unchosen(talker, cues, now, talk):
        return [cue for cue in cues if cue.call not in REMARKS]

    with patch.object(Talker, "choose", unchosen if simply else Talker.choose):
        every_game = [sounds_of_a_game(seed, pace) for seed in range(games)]
    announce = announced_simply if simply else announced
    return [delay for sounds in every_game for delay in delays(sounds, announce(sounds))]


def main():
    for name, pace in PACES.items():
        ours, simple = measure(pace, GAMES), measure(pace, GAMES, simply=True)
        cut, simply_cut = ours.count(None), simple.count(None)
        target = ("target 1%", cut <= len(ours) / 100) if pace == (1.6, 1.6) else ()
        baseline = f"baseline {simply_cut} ({simply_cut / len(simple):.1%})"
        row(f"Cut of {len(ours)}, at {name}", f"{cut} ({cut / len(ours):.1%})", baseline, *target)
        heard = list(filter(None, ours))
        late = f"99th percentile {percentile(heard, 99):.2f} s"
        row("  From the card to the end of its number", f"{percentile(heard, 50):.2f} s", late)
