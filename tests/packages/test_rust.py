"""The crate passes its tests and linters, and builds for a user by every route."""

import functools
import re
import tarfile
import tomllib

import pytest

from harness import BUILD, ROOT, full_only, missing, require, run
from packages import HERE, conda_tool, environment, repository

MANIFEST = tomllib.loads((ROOT / "Cargo.toml").read_text())["package"]


@pytest.fixture
def cargo(tmp_path):
    require("cargo")
    version = run("cargo", "--version").split()[1]
    if int(version.split(".")[1]) < int(MANIFEST["rust-version"].split(".")[1]):
        missing(f"Rust {MANIFEST['rust-version']} or later")
    variables = environment(tmp_path, CARGO_TARGET_DIR=BUILD / "cargo", RUSTDOCFLAGS="-Dwarnings")
    return functools.partial(run, "cargo", cwd=ROOT, env=variables)


def check_test_output(output):
    """Unit tests, tests/api.rs and the doc examples all ran."""
    passed = [int(count) for count in re.findall(r"test result: ok. (\d+) passed", output)]
    assert len(passed) >= 3 and all(passed), output


def test_the_crates_tests_and_doc_examples_pass(cargo):
    check_test_output(cargo("test", "--locked"))


def test_the_linters_pass(cargo):
    cargo("fmt", "--check")
    run("rustfmt", "--check", "--edition", MANIFEST["edition"], HERE / "rust/main.rs")
    cargo("clippy", "--locked", "--all-targets", "--", "-Dwarnings")
    cargo("doc", "--locked", "--no-deps")


def check_user(cargo, directory, dependency):
    (directory / "Cargo.toml").write_text(
        f'[package]\nname = "user"\nedition = "2021"\n[workspace]\n'
        f'[[bin]]\nname = "user"\npath = "{HERE / "rust/main.rs"}"\n'
        f"[dependencies]\nneoncurve = {{ {dependency} }}\n"
    )
    assert cargo("run", cwd=directory) == "known answers match\n"


def test_a_git_dependency_works(cargo, tmp_path_factory, tmp_path):
    check_user(cargo, tmp_path, f'git = "{repository(tmp_path_factory).as_uri()}"')


def test_the_packaged_crate_works_without_alloc(cargo, tmp_path_factory, tmp_path):
    cargo("package", "--no-verify", "--target-dir", tmp_path, cwd=repository(tmp_path_factory))
    name = f"neoncurve-{MANIFEST['version']}"
    with tarfile.open(tmp_path / f"package/{name}.crate") as crate:
        crate.extractall(
            tmp_path, **({"filter": "data"} if hasattr(tarfile, "data_filter") else {})
        )
    check_user(cargo, tmp_path, f'path = "{name}", default-features = false')


@full_only
def test_the_crates_tests_pass_on_aarch64(tmp_path):
    require("aarch64-linux-gnu-gcc", "qemu-aarch64")
    target, tools = "aarch64-unknown-linux-gnu", conda_tool("cargo").parent
    if not any((tools.parent / "lib/rustlib").glob(target)):
        missing(f"conda-forge's rust-std-{target}")
    variables = environment(
        tmp_path,
        CARGO_TARGET_DIR=BUILD / "cargo-aarch64",
        CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER="aarch64-linux-gnu-gcc",
        CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu",
        RUSTC=tools / "rustc",
        RUSTDOC=tools / "rustdoc",
    )
    check_test_output(
        run(tools / "cargo", "test", "--locked", "--target", target, cwd=ROOT, env=variables)
    )
