"""Tables, and the wording that every comparison on the page shares."""

from collections.abc import Iterable, Sequence

from ..keys import Key
from ..platforms import PLATFORMS

LEVEL = 0.03  # Two times this close do not tell which is faster.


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


def speed(key: Key, ours: float | None, other: float | None) -> str:
    """Our speed as a multiple of another's, given both costs; a small margin is called one."""
    if not ours or not other:
        return "-"
    ratio = other / ours
    if key.is_modelled and abs(ours / other - 1) <= PLATFORMS[key.platform].error:
        return f"{ratio:.2f}x, within model error"
    if abs(ours / other - 1) <= LEVEL:
        return f"{ratio:.2f}x, level"
    return f"{ratio:.2f}x" if ratio > 1 else f"**{ratio:.2f}x, slower**"
