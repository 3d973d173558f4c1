"""The game that is on. `events` go into `game.LiveGame.feed`, and a `situation` comes out.

Begin at `game`, which names the stages in between.
"""
