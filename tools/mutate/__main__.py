"""Tries a seeded sample of faults. Fails if one survives that survivors.toml does not explain."""

import argparse
import hashlib
import os
import sys
import tempfile
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, zip_longest
from pathlib import Path
from typing import NamedTuple

from mutate.build import TREE, WORK, Build, copy_sources
from mutate.faults import Fault, faults
from mutate.trial import SURVIVED, VOID, Bench


class Group(NamedTuple):
    size: int
    files: str  # Patterns under src/.
    tests: str  # Modules, in the order in which their tests run.
    preset: str = "host"


GROUPS = {
    "ec2m": Group(28, "ec2m/*", "ec2m"),
    "keyfile": Group(28, "keyfile/*", "keyfile cli"),
    "fourq": Group(24, "fourq/*", "fourq"),
    "gcm": Group(22, "gcm/* aes/*", "gcm"),
    "hash": Group(22, "hash/*", "hash"),
    "scalar": Group(18, "scalar/*", "scalar"),
    "gf2m": Group(16, "gf2m/*", "gf2m ec2m"),
    "x25519": Group(16, "x25519/*", "x25519"),
    "base": Group(14, "base/*.[ch]", "base hash x25519 gcm"),
    "poly": Group(12, "poly/*", "poly gf2m"),
    "arch": Group(4, "arch/lanes.h arch/portable/* arch/avx2/*", "gf2m poly"),
    "x25519-x86-64": Group(12, "generated/x25519_*_x86_64.S", "x25519"),
    "fourq-x86-64": Group(12, "generated/fourq_x86_64.S", "fourq"),
    "gcm-aarch64": Group(
        6, "generated/*_neon_aarch64.S generated/gcm_*_aarch64.S", "gcm", "aarch64"
    ),
    "gcm-armv7": Group(6, "generated/*_neon_armv7.S gcm/*_neon.inc", "gcm", "armv7"),
}
EXPLAINED = tomllib.loads(Path(__file__).with_name("survivors.toml").read_text())
RECORD = WORK / "verdicts.txt"  # Lines of "FAULT VERDICT", the latest last.


def candidates(group: Group, seed: int) -> Iterator[Fault]:
    """Takes each kind in turn. Faults are ranked one by one, so an edit displaces few of them."""
    kinds = defaultdict(list)
    for pattern in group.files.split():
        for path in TREE.glob(f"src/{pattern}"):
            if path.suffix != ".txt":
                for fault in faults(str(path.relative_to(TREE)), path.read_text()):
                    kinds[fault.kind].append(fault)
    for members in kinds.values():
        members.sort(key=lambda fault: hashlib.sha256(f"{seed} {fault.name}".encode()).digest())
    return filter(None, chain.from_iterable(zip_longest(*(kinds[kind] for kind in sorted(kinds)))))


def sample(group: Group, build: Build, seed: int, known: dict[str, str]) -> dict[Fault, str]:
    """The verdicts on the first faults of a group that are not void."""
    verdicts: dict[Fault, str] = {}
    with tempfile.TemporaryDirectory(dir=WORK) as scratch:
        bench = Bench(build, group.tests.split(), Path(scratch))
        for fault in candidates(group, seed):
            key = f"{group.preset}/{fault.name}"
            verdict = known.get(key)
            if verdict is None or (verdict == SURVIVED and fault.name not in EXPLAINED):
                verdict = bench.trial(fault)
                with RECORD.open("a") as record:
                    record.write(f"{key} {verdict}\n")
            if verdict != VOID:
                print(f"{verdict}: {fault}\n", end="", flush=True)
                verdicts[fault] = verdict
            if len(verdicts) == group.size:
                break
    if not verdicts:
        sys.exit(f"mutate: no fault in {group.files} changes a program")
    return verdicts


def report(results: dict[str, dict[Fault, str]]) -> bool:
    """Prints the table, and tells whether every survivor is explained."""
    everything = {fault: verdict for row in results.values() for fault, verdict in row.items()}
    print("\n| Group | Mutants | Killed | Survived |\n|---|--:|--:|--:|")
    for name, verdicts in (results | {"all": everything}).items():
        alive = Counter(verdicts.values())[SURVIVED]
        print(f"| {name} | {len(verdicts)} | {len(verdicts) - alive} | {alive} |")
    unexplained = [f for f, v in everything.items() if v == SURVIVED and f.name not in EXPLAINED]
    for fault in unexplained:
        print(f"needs a test, or an entry in survivors.toml: {fault}")
    return not unexplained


def main() -> int:
    parser = argparse.ArgumentParser(prog="mutate", description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=" ".join(GROUPS))
    parser.add_argument("--seed", type=int, default=1, help="draw another sample")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="groups at a time")
    parser.add_argument("--resume", action="store_true", help="retry only unexplained survivors")
    options = parser.parse_args()
    if unknown := set(options.groups) - set(GROUPS):
        parser.error(f"no group {min(unknown)}; choose from {' '.join(GROUPS)}")
    groups = {name: GROUPS[name] for name in options.groups or GROUPS}

    lines = RECORD.read_text().splitlines() if options.resume and RECORD.exists() else []
    known = dict(line.split(" ", 1) for line in lines)
    copy_sources()
    builds = {}
    for preset in {group.preset for group in groups.values()}:
        tested = {m for g in GROUPS.values() if g.preset == preset for m in g.tests.split()}
        modules = "" if preset == "host" else ";".join(sorted(tested))
        builds[preset] = Build(preset, modules, options.jobs)
    with ThreadPoolExecutor(options.jobs) as pool:
        rows = pool.map(lambda g: sample(g, builds[g.preset], options.seed, known), groups.values())
        return 0 if report(dict(zip(groups, rows, strict=True))) else 1


if __name__ == "__main__":
    sys.exit(main())
