"""The Python package installs by every route, and says the truth about itself."""

import json
import re
import sys
import tomllib

import pytest

from harness import BUILD, ROOT, command, full_only, missing, run
from packages import HERE, Environment, environment, repository, require_module, wheel_environment


def check_known_answers(venv):
    output = run(venv.python, "-I", HERE / "python/known_answers.py", cwd=venv.root)
    backend = re.fullmatch(r"known answers match on (\w+).*\n", output)[1]
    # The same tuned code as the C build's.
    assert (
        backend == json.loads(run(*command("host", "neoncurve"), "info", "--json"))["binary_code"]
    )


def test_a_wheel_built_from_the_source_package_works(tmp_path_factory):
    venv = wheel_environment(tmp_path_factory)
    check_known_answers(venv)
    assert len(list(venv.root.parent.glob("neoncurve-*-cp311-abi3-*.whl"))) == 1
    assert len(list(venv.site_packages.glob("*.dist-info"))) == 1  # No dependency came with it.
    assert not list(venv.root.rglob("libneoncurve*"))


def test_installing_from_a_git_url_works(tmp_path_factory, tmp_path):
    check_known_answers(
        Environment(tmp_path / "venv").install(f"git+{repository(tmp_path_factory).as_uri()}")
    )


@full_only
@pytest.mark.parametrize("name", ["oldest", "free-threaded"])
def test_other_pythons_run_the_manual_on_threads_and_interpreters(tmp_path_factory, tmp_path, name):
    python = BUILD / f"python-{name}/bin/python"
    if not python.exists():
        missing(f"conda-forge's {name} Python")
    venv = Environment(tmp_path / "venv").install(
        f"git+{repository(tmp_path_factory).as_uri()}", python
    )
    check_known_answers(venv)
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)
    run(venv.python, "-Werror", "-Ic", "\n".join(blocks))
    output = run(venv.python, "-Werror", "-I", HERE / "python/in_parallel.py")
    assert output.split() == ["threads", *(["no-gil", "interpreters"] if name != "oldest" else [])]


def test_a_user_gets_the_types(tmp_path_factory, tmp_path):
    require_module("mypy")
    venv = wheel_environment(tmp_path_factory)
    (tmp_path / "user.py").write_text(
        "import array, neoncurve\n"
        "group = neoncurve.Group('FourQ')\n"
        "reveal_type(group.random_scalar() * 2 * group.generator)\n"
        "reveal_type(neoncurve.generate_private_key('K-163').sign(array.array('B')))\n"
    )
    options = ["--strict", "--python-executable", venv.python, "user.py"]
    output = run(sys.executable, "-m", "mypy", *options, cwd=tmp_path, env=environment(tmp_path))
    assert re.findall(r'Revealed type is ".*?(\w+)"', output) == ["Point", "bytes"]


def test_the_stub_lists_the_extensions_functions(tmp_path_factory):
    stub = (ROOT / "bindings/python/neoncurve/_core.pyi").read_text()
    names = run(
        wheel_environment(tmp_path_factory).python,
        "-Ic",
        "from neoncurve import _core; print(*dir(_core))",
    )
    assert set(re.findall(r"^(?:def|class) (\w+)", stub, re.MULTILINE)) == {
        name for name in names.split() if name[0] != "_"
    }


def test_every_package_has_the_librarys_version():
    header = (ROOT / "include/neoncurve/common.h").read_text()
    version = ".".join(re.findall(r"#define NCV_VERSION_\w+ (\d+)", header))
    assert tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"] == version
    assert tomllib.loads((ROOT / "Cargo.toml").read_text())["package"]["version"] == version


@full_only
def test_the_wheel_uses_only_the_stable_abi(tmp_path_factory):
    require_module("abi3audit")
    (wheel,) = wheel_environment(tmp_path_factory).root.parent.glob("*.whl")
    run(sys.executable, "-m", "abi3audit", "--strict", wheel)
