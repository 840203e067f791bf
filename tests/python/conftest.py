import importlib
import os
import sys
from pathlib import Path

import pytest

from harness import run
from packages import wheel_environment


@pytest.fixture(scope="session")
def nc(tmp_path_factory):
    """The package, from a wheel of this tree. NCV_TEST_INSTALLED=1 takes the installed one."""
    if not os.environ.get("NCV_TEST_INSTALLED"):
        sys.path.insert(0, str(wheel_environment(tmp_path_factory).site_packages))
    return importlib.import_module("neoncurve")


@pytest.fixture(scope="session")
def python(nc):
    """Runs another Python that has the package, with any further directories on its path."""

    def start(*arguments, path=()):
        directories = os.pathsep.join(map(str, [Path(nc.__file__).parents[1], *path]))
        return run(sys.executable, *arguments, env=os.environ | {"PYTHONPATH": directories})

    return start
