"""Temporary files go in memory, where a sync takes no time. The store syncs after every move."""

import os
import tempfile

SHARED_MEMORY = "/dev/shm"
ROOM = 1 << 30  # Bytes. A container may have only 64 MB there.


def keep_in_memory():
    """For this process and those that it starts, unless TMPDIR already names a place."""
    if "TMPDIR" in os.environ or not os.access(SHARED_MEMORY, os.W_OK):
        return
    memory = os.statvfs(SHARED_MEMORY)
    runs_scripts = not memory.f_flag & os.ST_NOEXEC
    if runs_scripts and memory.f_bavail * memory.f_frsize > ROOM:
        os.environ["TMPDIR"] = tempfile.tempdir = SHARED_MEMORY
