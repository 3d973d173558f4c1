"""What a test needs from the machine: missing, it skips for a user and fails in CI."""

import importlib.util
import os
import shutil

import pytest


def missing(what):
    if os.environ.get("CI"):
        pytest.fail(f"CI must have {what}")
    pytest.skip(f"needs {what}")


def program(*names):
    """The path of the first of these programs that is installed."""
    return next(filter(None, map(shutil.which, names)), None) or missing(names[0])


def package(name):
    """Checks that a package is installed, without importing it."""
    if importlib.util.find_spec(name) is None:
        missing(f"the Python package {name}")
