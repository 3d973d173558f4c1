"""Virtual hardware for the real program: pins, a panel, and a clock that skips ahead."""
