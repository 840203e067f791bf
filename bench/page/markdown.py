"""Tables, and the wording that every comparison on the page shares."""

from collections.abc import Iterable, Sequence

from ..keys import PLATFORMS, Key

LEVEL = 0.03  # Two times, or two runs of one model, this close do not tell which is faster.


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A heading that ends in a colon sets its column to the right."""
    rule = ["--:" if name.endswith(":") else "---" for name in header]
    lines = [[name.removesuffix(":") for name in header], rule, *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)


def paragraphs(*parts: str) -> str:
    return "\n\n".join(part.strip() for part in parts if part.strip())


def work(key: Key) -> str:
    return f"`{key.operation}`" + ("" if key.subject == "-" else f" {key.subject}")


def place(key: Key) -> str:
    return f"{work(key)} on `{key.platform}`"


def basis(key: Key) -> str:
    return "modelled" if key.is_modelled else "measured"


def _speed(ours: float, other: float, margin: float, undecided: str) -> str:
    ratio = other / ours
    if abs(ours / other - 1) <= margin:
        return f"{ratio:.2f}x, {undecided}"
    return f"{ratio:.2f}x" if ratio > 1 else f"**{ratio:.2f}x, slower**"


def speed(ours: float | None, other: float | None) -> str:
    """Our speed as a multiple of another's, from two costs obtained in the same way."""
    return _speed(ours, other, LEVEL, "level") if ours and other else "-"


def speed_against_hardware(key: Key, ours: float | None, published: float | None) -> str:
    """The same for a modelled cost beside one that its authors measured."""
    margin = PLATFORMS[key.platform].error
    return _speed(ours, published, margin, "within model error") if ours and published else "-"
