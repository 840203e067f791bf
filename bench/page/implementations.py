"""The implementation behind each platform's figures, and those that no figure covers."""

from ..choices import Choices
from ..platforms import PLATFORMS
from . import markdown as md


def _entries(choices: Choices, module: str) -> str:
    chosen = (entries[0] for name, entries in choices.items() if name.startswith(f"{module}/"))
    return ", ".join(dict.fromkeys(chosen))


def table(choices: dict[str, Choices]) -> str:
    modules = sorted({name.split("/")[0] for lists in choices.values() for name in lists})
    rows = (
        [f"`{p}`", *(_entries(choices[p], m) for m in modules)] for p in PLATFORMS if p in choices
    )
    return md.table(["Platform", *modules], rows)


def unmeasured(choices: dict[str, Choices]) -> str:
    built, ran = set(), set()
    for platform, lists in choices.items():
        for name, entries in lists.items():
            found = [(PLATFORMS[platform].preset, entry, name) for entry in entries]
            built.update(found)
            ran.add(found[0])
    modules: dict[tuple[str, str], list[str]] = {}
    for preset, entry, name in sorted(built - ran):
        modules.setdefault((preset, entry), []).append(name.split("/")[0])
    lines = (
        f"`{entry}` in the {preset} build: {md.series(m)}" for (preset, entry), m in modules.items()
    )
    return md.bullets(lines) or "None."
