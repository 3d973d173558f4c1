"""Reading the table: who played what, from clues that may be missing, late or doubled.

A turn leaves a card with no seat and a press with no card. A *reading* lines the recent clues up
as turns, and has a cost for all that it must suppose: an unread card, a forgotten press, an odd
wait. Read the modules in this order:

- `clues` are what goes in, and `reading` is what comes out;
- `costs` names every cost, and `habits` adapts some of them to this table;
- `explain` gives each way that a reading can take one more clue;
- `beliefs` keeps the cheapest few, as a pure function of the clues;
- `reader` says which of those to follow as time goes by.

Nothing here plays a move.
"""
