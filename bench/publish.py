"""Measures what the page needs, and merges it into results.json."""

import json
import re
from contextlib import suppress
from datetime import date
from pathlib import Path

from . import BENCH, ROOT, Error, choices, console, counts, page, peers, programs, targets
from .keys import EXAMPLE, THREADS, Key
from .page import Published, papers
from .runner import Runner

PATH = BENCH / "results.json"
PASSES = 8
_BINARY = ("ec2m", "gf2m", "poly")


def load() -> Published:
    if not PATH.exists():
        return Published({}, {}, {}, {})
    data = json.loads(PATH.read_text())
    skipped = {Key(*name.split("/")): reason for name, reason in data["skipped"].items()}
    figures = {Key(*name.split("/")): values for name, values in data["figures"].items()}
    return Published(data["setup"], skipped, data["choices"], figures)


def _save(published: Published) -> None:
    """One line for each entry, so that a change shows as such."""
    parts = []
    for name, entries in published._asdict().items():
        lines = (f"  {json.dumps(str(key))}: {json.dumps(entries[key])}" for key in sorted(entries))
        parts.append(f' "{name}": {{\n' + ",\n".join(lines) + "\n }")
    PATH.write_text("{\n" + ",\n".join(parts) + "\n}\n")


def _selected(keys: list[Key], patterns: list[str]) -> list[Key]:
    """Besides its own fields, a key answers to its module, its family and the papers citing it."""
    words: dict[Key, list[str]] = {key: ["arm" if key.is_modelled else "x86"] for key in keys}
    for key in keys:
        words[key] += [key.implementation] * (key.implementation in (THREADS, EXAMPLE))
        if source := programs.sources().get(key.operation):
            words[key] += [source.stem, *["binary"] * (source.stem in _BINARY)]
    for name in papers.names():
        for key in papers.keys_of(papers.load(name)):
            words[key] += ["papers", name]
    return [key for key in keys if key.matches(patterns, *words[key])]


def _processor() -> str:
    fields = dict(re.findall(r"(?m)^(.+?)\s*: (.*)", Path("/proc/cpuinfo").read_text()))
    name, family, model = (fields.get(f, "?") for f in ("model name", "cpu family", "model"))
    return f"{name} (family {family}, model {model})"


def _peers(runner: Runner, keys: list[Key]) -> dict[str, str]:
    """Each peer's version, which may differ between the host and ARM."""
    theirs = runner.available(key for key in keys if key.implementation in peers.PEERS)
    where = {True: "ARM", False: "x86-64"}
    return {
        f"{peers.PEERS[key.implementation].title}, on {where[key.is_modelled]}": program.version
        for key, program in theirs.items()
    }


def _setup(keys: list[Key]) -> dict[str, str]:
    """What the figures for these keys were taken with."""
    setup = {}
    with suppress(Error):
        if not all(key.is_modelled for key in keys):
            setup["Host"] = f"{_processor()}, on {date.today()}"
            setup["Host compiler"] = programs.compiler_version("host")
        if any(key.is_modelled for key in keys):
            setup["ARM compilers"] = "; ".join(map(programs.compiler_version, counts.PRESETS))
            setup["Emulator"] = programs.run("qemu-aarch64", "--version").splitlines()[0]
    return setup


def measure(runner: Runner, patterns: list[str]) -> None:
    """Replaces the figures that match every pattern, and keeps the others."""
    needed = page.needed()
    chosen = _selected(needed, patterns)
    if not chosen:
        raise Error(f"no figure on the page matches {' '.join(patterns)}")
    old, kept = load(), set(needed) - set(chosen)
    figures = runner.measure(chosen, PASSES)
    skipped = {key: why.replace(f"{ROOT}/", "") for key, why in runner.skipped.items()}
    if runner.failed:
        return  # A failure is no figure, and no reason to drop an earlier one.
    published = Published(
        old.setup | _setup(chosen) | _peers(runner, chosen),
        {key: why for key, why in old.skipped.items() if key in kept} | skipped,
        old.choices | {p: choices.on(p, runner.jobs) for p in {key.platform for key in figures}},
        {key: values for key, values in old.figures.items() if key in kept} | figures,
    )
    _save(published)
    console.print_targets(targets.load(), published.figures, published.skipped)
    if not patterns:
        counts.refresh(runner)
    page.write(published)
