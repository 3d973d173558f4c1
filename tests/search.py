"""How far the seeded searches go: a short way, or with `--thorough` all the way.

A test that depends on this is marked `search`, so that `-m search` can run only those.
"""

thorough = False  # Set by conftest.py, before any test is imported.


def cases(usually, thoroughly):
    return thoroughly if thorough else usually
