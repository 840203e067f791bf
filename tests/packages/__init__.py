"""Makes the packages as a user would, outside the checkout.

Compiling the library dominates these tests. Each package is built once for all test processes, and
ccache, if present, answers for the second route to the same sources.
"""

import fcntl
import os
import shutil
import sys
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from harness import BUILD, ROOT, missing, require, run

HERE = Path(__file__).parent
JOBS = str(os.cpu_count() or 1)


def environment(base, **more):
    """For a build under `base`. Nothing of the checkout or of a calling make is in reach."""
    hidden = ("PYTHONPATH", "MAKEFLAGS", "MAKELEVEL")
    variables = {name: value for name, value in os.environ.items() if name not in hidden}
    variables["CMAKE_BUILD_PARALLEL_LEVEL"] = JOBS
    if shutil.which("ccache"):
        variables |= {
            "CCACHE_DIR": str(BUILD / "ccache"),
            "CCACHE_BASEDIR": str(base),
            "CMAKE_C_COMPILER_LAUNCHER": "ccache",
            "HOST_CC": "ccache cc",
        }
    return variables | {name: str(value) for name, value in more.items()}


def require_module(name):
    if not find_spec(name):
        missing(f"the Python package {name}")


def conda_tool(name):
    """A program that comes from conda-forge, or else from the PATH."""
    path = shutil.which(name, path=f"{BUILD / 'conda/bin'}{os.pathsep}{os.environ['PATH']}")
    return Path(path) if path else missing(name)


def once(tmp_path_factory, name, make):
    """A directory that `make` has filled, shared by the processes of this test run."""
    base = tmp_path_factory.getbasetemp()
    directory = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / name
    with directory.with_suffix(".lock").open("a+") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not directory.exists():
            directory.mkdir()
            make(directory)
            directory.with_suffix(".done").touch()
    assert directory.with_suffix(".done").exists(), f"making the {name} failed in an earlier test"
    return directory


def repository(tmp_path_factory):
    """A git repository of the working tree, uncommitted changes included."""

    def make(directory):
        require("git")
        git = ["git", "-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]
        run(*git, "init", "--quiet", "--initial-branch=main", directory)
        tree = [*git, "--git-dir", directory / ".git", "--work-tree", ROOT]
        run(*tree, "add", "--all")
        run(*tree, "commit", "--quiet", "--message", "Snapshot")
        run(*git, "reset", "--quiet", "--hard", cwd=directory)

    return once(tmp_path_factory, "repository", make)


@dataclass
class Environment:
    """A virtual environment without pip, so that it holds the package and nothing else."""

    root: Path

    @property
    def python(self):
        return self.root / "bin/python"

    @property
    def site_packages(self):
        return next(self.root.glob("lib/python*/site-packages"))

    def install(self, requirement, python=sys.executable):
        run(python, "-m", "venv", "--without-pip", self.root)
        command = [sys.executable, "-m", "pip", "--python", self.python, "install", requirement]
        run(*command, env=python_build_environment(self.root.parent))
        return self


def python_build_environment(base):
    # With the build directory inside the sources, their relative paths are the same every time.
    return environment(
        base, TMPDIR=base, SKBUILD_BUILD_DIR="build", SKBUILD_CMAKE_DEFINE="NCV_WERROR=ON"
    )


def wheel_environment(tmp_path_factory):
    """An environment with a wheel that was built from the source package. Both are beside it."""
    require_module("build")
    source = repository(tmp_path_factory)

    def make(directory):
        variables = python_build_environment(directory)
        run(sys.executable, "-m", "build", "--outdir", directory, source, env=variables)
        Environment(directory / "venv").install(next(directory.glob("*.whl")))

    return Environment(once(tmp_path_factory, "wheel", make) / "venv")


def cmake(source, build, *options, targets=()):
    """Configures and builds a project."""
    require("cmake", "ninja")
    variables = environment(build.parent)
    run("cmake", "-G", "Ninja", "-S", source, "-B", build, *options, env=variables)
    run("cmake", "--build", build, *(["--target", *targets] if targets else []), env=variables)
    return build
