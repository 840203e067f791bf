import importlib
import os
import sys

import pytest

from packages import wheel_environment


@pytest.fixture(scope="session")
def nc(tmp_path_factory):
    """The package, from a wheel of this tree. NCV_TEST_INSTALLED=1 takes the installed one."""
    if not os.environ.get("NCV_TEST_INSTALLED"):
        sys.path.insert(0, str(wheel_environment(tmp_path_factory).site_packages))
    return importlib.import_module("neoncurve")
