"""The crate passes its tests and linters, and builds for a user by every route."""

import functools
import json
import re
import runpy
import shutil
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
    """The tests and the doc examples both ran."""
    passed = [int(count) for count in re.findall(r"test result: ok. (\d+) passed", output)]
    assert sum(count > 1 for count in passed) >= 2, output


def test_the_crates_tests_and_doc_examples_pass(cargo):
    check_test_output(cargo("test", "--locked", "--all-features"))


def test_the_linters_pass(cargo):
    cargo("fmt", "--check")
    run("rustfmt", "--check", "--edition", MANIFEST["edition"], HERE / "rust/main.rs")
    cargo("clippy", "--locked", "--all-targets", "--all-features", "--", "-Dwarnings")
    cargo("doc", "--locked", "--no-deps", "--all-features")


def test_the_declarations_are_bindgens_of_the_headers(tmp_path):
    require("bindgen", "rustfmt")
    generator = runpy.run_path(ROOT / "bindings/rust/generate.py")
    declarations, checked_in = generator["declarations"], generator["OUTPUT"].read_text()
    assert declarations() == checked_in, "run python3 bindings/rust/generate.py"

    headers = shutil.copytree(ROOT / "include/neoncurve", tmp_path / "neoncurve")
    (headers / "gcm.h").write_text((headers / "gcm.h").read_text().replace("size_t tag", "int tag"))
    assert declarations(headers / "neoncurve.h") != checked_in


# Stands in for the compiler: it notes each command, and makes an empty object.
RECORDER = """#!/bin/sh
case " $* " in
*" -c src/"*) echo "$*" >>"$OUT_DIR/log"; while [ "$1" != -o ]; do shift; done; : >"$2" ;;
*) exec {compiler} "$@" ;;
esac
"""


@pytest.mark.parametrize(
    ("arch", "march", "needed"), [("x86_64", "x86-64", "-mavx2"), ("aarch64", "armv8-a", "+crypto")]
)
def test_cflags_neither_unoptimise_nor_override_a_back_end(cargo, tmp_path, arch, march, needed):
    require(f"{arch}-linux-gnu-gcc")
    built = cargo("test", "--locked", "--all-features", "--no-run", "--message-format=json")
    (script,) = (
        message["filenames"][0]
        for message in map(json.loads, built.splitlines())
        if message.get("target", {}).get("src_path") == str(ROOT / MANIFEST["build"])
    )
    recorder, target = tmp_path / "cc", f"{arch}-unknown-linux-gnu"
    recorder.write_text(RECORDER.format(compiler=f"{arch}-linux-gnu-gcc"))
    recorder.chmod(0o755)
    variables = {"OUT_DIR": tmp_path, "TARGET": target, "HOST": "x86_64-unknown-linux-gnu"}
    variables |= {"OPT_LEVEL": 0, "CARGO_CFG_TARGET_OS": "linux", "AR": "true"}
    variables |= {f"CC_{target}": recorder, "CFLAGS": f"-O0 -march={march} -DUSERS"}
    (tmp_path / "libneoncurve.a").touch()
    run(script, cwd=ROOT, env=environment(tmp_path, **variables))
    commands = (tmp_path / "log").read_text().splitlines()
    assert len(commands) > 50
    for command in commands:
        assert "-DUSERS" in command and re.findall(r"(?<!\S)-O(\w*)", command)[-1] == "3"
    tuned = [command for command in commands if needed in command]
    assert tuned and all(f"-march={march} " not in line.partition(needed)[2] for line in tuned)


def check_user(cargo, directory, dependency):
    (directory / "Cargo.toml").write_text(
        f'[package]\nname = "user"\nedition = "2021"\n[workspace]\n'
        f'[[bin]]\nname = "user"\npath = "{HERE / "rust/main.rs"}"\n'
        f"[dependencies]\nneoncurve = {{ {dependency} }}\n"
    )
    assert cargo("run", "--bin", "user", cwd=directory) == "known answers match\n"


def test_a_git_dependency_alone_builds_the_manuals_examples(cargo, tmp_path_factory, tmp_path):
    (tmp_path / "src/bin").mkdir(parents=True)
    manual = "".join((ROOT / f"docs/{page}.md").read_text() for page in ("qubic", "rust"))
    examples = re.findall(r"```rust\n(.*?)```", manual, re.DOTALL)
    assert len(examples) >= 4
    for i, example in enumerate(examples):
        (tmp_path / f"src/bin/example{i}.rs").write_text(example)
    check_user(cargo, tmp_path, f'git = "{repository(tmp_path_factory).as_uri()}"')
    cargo("build", "--bins", cwd=tmp_path)
    assert f"```text\n{cargo('run', '--bin', 'example0', cwd=tmp_path)}```" in manual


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
