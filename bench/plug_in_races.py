"""The same races on USB buttons: cards lost though first / lost in a dead heat / wrongly kept.

The presses, and the right verdict, are as for wired buttons. Each device is asked for its state
every so often, at a phase of its own, and the kernel stamps the answer up to 0.3 ms later. An edge
may bounce, and is seen only if it lasts until the device is asked. The reports go as evdev's bytes
through the driver and the referee.

The baselines get the same reports. One goes by the order of the events, and the other, the best
simple method, by the kernel's stamps with the rule's dead heat of 1 ms.
"""

from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ninetynine_pi.rules.moves import SetHand
from tests.devices.plug_in.fakes import (
    BUZZ,
    ENCODER,
    GAMEPAD,
    KEYBOARD,
    MAIN,
    REDS,
    STARTER,
    WIRELESS_BUZZ,
    Starter,
)

MS = 1000
DEAD_HEAT, JITTER, HAND = 1 * MS, 300, 3
METHODS = ("the referee", "by stamp", "by order")
MISTAKES = ("lost though first", "lost in a dead heat", "kept")


class Rig(NamedTuple):
    """Times are in milliseconds. With one code there are two devices, and with two, one."""

    kind: tuple
    codes: tuple[int, ...]
    poll: int = 8
    bounce: int = 0
    radio: int = 0  # The most by which a press is held up before it reaches the USB plug.
    dead_heat: int = 1  # The table's rule. The right verdict and the baselines keep to 1.


RIGS = {
    "one Buzz set": Rig(BUZZ, REDS[:2]),
    "one encoder": Rig(ENCODER, (288, 289)),
    "one encoder, bounce 5 ms": Rig(ENCODER, (288, 289), bounce=5),
    "the same, dead heat 9 ms": Rig(ENCODER, (288, 289), bounce=5, dead_heat=9),
    "two Buzz sets": Rig(BUZZ, REDS[:1]),
    "two encoders, bounce 5 ms": Rig(ENCODER, (288,), bounce=5),
    "two gamepads, every 1 ms": Rig(GAMEPAD, (304,), poll=1),
    "two gamepads, every 10 ms": Rig(GAMEPAD, (304,), poll=10),
    "one keyboard": Rig(KEYBOARD, (MAIN["a"], MAIN["l"])),
    "two gamepads, every 16 ms": Rig(GAMEPAD, (304,), poll=16),
    "a radio up to 20 ms late": Rig(WIRELESS_BUZZ, REDS[:2], radio=20),
}


def edges_of(press, rig, random):
    press += random.randint(0, rig.radio * MS)
    edges = []
    for at, down in ((press, True), (press + random.randint(40 * MS, 90 * MS), False)):
        span = range(1, rig.bounce * MS)
        bounces = sorted(random.sample(span, 2 * random.randint(0, 4))) if span else []
        edges += [(at + after, down != n % 2) for n, after in enumerate([0, *bounces])]
    return edges


def reports_of(edges, start, rig, random):
    """One device's, as (stamp, codes pressed, codes released), from the edges of each code.

    A keyboard is taken to send one change in a report, in the order in which it scans its keys.
    """
    was, phase = set(), random.randrange(rig.poll * MS)
    for at in range(start + phase, start + 300 * MS, rig.poll * MS):
        levels = {code: [down for t, down in each if t <= at][-1:] for code, each in edges.items()}
        changed = sorted(was ^ {code for code, level in levels.items() if level == [True]})
        if changed := set(changed[:1] if rig.kind == KEYBOARD else changed):
            yield at + random.randint(0, JITTER), changed - was, changed & was
            was ^= changed


def race(table, buttons, rig, random):
    """Returns how late the earlier player pressed, and each method's verdict on their card."""
    if random.random() < 0.5:  # An ordinary turn, so that the other player is the earlier.
        gadget, code = buttons[table.seat_on_turn]
        table.key("Pass")
        table.push(gadget, code, gap=3.5)
    earlier = table.seat_on_turn
    table.key("Pass")
    table.wait(2)
    table.key("Pass")
    start, gap = table.now + 400 * MS, random.randint(-50 * MS, 50 * MS)
    by_gadget = {}
    for seat, (gadget, code) in buttons.items():
        press = start + 60 * MS + gap * (seat == earlier)
        by_gadget.setdefault(gadget, {})[code] = edges_of(press, rig, random)
    reports = [
        (report, gadget)
        for gadget, edges in by_gadget.items()
        for report in reports_of(edges, start, rig, random)
    ]
    first = {}
    for (at, pressed, released), gadget in sorted(reports, key=lambda each: each[0][0]):
        table.wait_until(at)
        gadget.report(pressed, released)
        for code in sorted(pressed):
            first.setdefault((gadget, code), at)
    table.wait(3.5)
    mine, theirs = buttons[earlier], buttons[3 - earlier]
    cards = dict(zip(table.each("seat"), table.each("cards"), strict=True))
    assert cards[3 - earlier] == HAND and table.seat_on_turn == earlier
    if not (keeps := cards[earlier] == HAND):
        assert not table.command(SetHand(earlier, HAND))
        table.wait(2)
    by_stamp = first[mine] <= first[theirs] + DEAD_HEAT
    return gap, (keeps, by_stamp, next(iter(first)) == mine)


def batch(rig, seed, races):
    """Counts wrong verdicts by method and by which of `MISTAKES` each is."""
    random, wrong = Random(seed), Counter()
    settings = f"{STARTER}\n[rules]\ndead_heat = {rig.dead_heat / 1000}"
    with TemporaryDirectory() as folder, closing(Starter(Path(folder), settings)) as table:
        table.app.outputs.store.put = lambda *kept: None  # The disk would take most of the time.
        gadgets = [table.plug(rig.kind, f"1.{n}") for n in range(3 - len(rig.codes))]
        pairs = [(gadget, code) for gadget in gadgets for code in rig.codes]
        buttons = dict(enumerate(random.sample(pairs, 2), start=1))
        for gadget, code in buttons.values():
            table.push(gadget, code, hold=1.6 if rig.kind == KEYBOARD else 0.1)
        table.key(5)
        table.wait(2)
        assert table.state["turn"], f"no game began: {rig}, seed {seed}, {table.state}"
        for _ in range(races):
            gap, verdicts = race(table, buttons, rig, random)
            mistake = MISTAKES[(gap > 0) + (gap > DEAD_HEAT)]
            for method, keeps in zip(METHODS, verdicts, strict=True):
                wrong[method, mistake] += keeps != (gap <= DEAD_HEAT)
    return wrong


def main(pool, races, batch_size):
    print(f"\n{__doc__.splitlines()[0]}")
    print(f"  {f'of {races:,} races each':<28}{''.join(f'{name:>20}' for name in METHODS)}")
    seeds = range(races // batch_size)
    for title, rig in RIGS.items():
        batches = pool.map(batch, [rig] * len(seeds), seeds, [batch_size] * len(seeds))
        wrong = sum(batches, Counter())
        scores = (" / ".join(str(wrong[name, kind]) for kind in MISTAKES) for name in METHODS)
        print(f"  {title:<28}{''.join(f'{score:>20}' for score in scores)}", flush=True)
