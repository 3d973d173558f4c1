from importlib import import_module

import pytest

from tests import needs


def pytest_pycollect_makemodule(module_path, parent):
    """Each file here imports OpenCV, which is an extra."""
    return _NeedsOpenCV.from_parent(parent, path=module_path)


class _NeedsOpenCV(pytest.Module):
    def collect(self):
        needs.package("cv2")
        import_module("ninetynine_pi.camera")  # Before NumPy, to keep that to one thread.
        return super().collect()
