"""The faults that can be planted in a C or assembly file."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

Edit = tuple[str, int, int, str]  # kind, start, end, replacement

OPERAND = r"[\w.]+(?:->\w+)?"
CALL = r"\w*\((?:[^;{}])*\);"
OUTSIDE_FOR = r"(?![^;\n]*;[^;\n]*\)(?: \{)?$)"

# kind, pattern, replacement. The replacement stands for the pattern's first group.
C_RULES = [
    ("wipe", rf"^ +(ncv_wipe{CALL})", ";"),
    ("step", rf"^ +((?!ncv_wipe|ncv_declassify|\w*carry)[a-z]{CALL})", ";"),
    ("carry", rf"^ +(\w*carry{CALL})", ";"),
    ("carry", r"(?:[-+|]=?|,) (\w*(?:carry|borrow)\w*)(?=[ ;),])(?! =)", r"(\1 & 0)"),
    ("carry", r"^ +([^ ;]+(?: \+ 1\])? \+= [^;]*>> [^;]*;)", ";"),
    ("mask", r"[=(,&|] ?(ncv_mask_\w+\()", r"~\1"),
    ("mask", r"(~)(?=[\w(])", ""),
    ("mask", r"& (\w*mask\w*)(?=[ ;),])", r"~\1"),
    ("check", r"^ +((?:valid|ok|good|bad|invalid|\w*mask) [&|]= [^;]*;)", ";"),
    ("loop", rf"for \([^;]*; ({OPERAND}) <=? ", r"\1 + 1"),
    ("loop", rf"for \([^;]*; ({OPERAND}) >=? ", r"\1 - 1"),
    ("loop", r"for \([^;]*; \w+-- > (0)", "1"),
    ("bound", rf" ([<>]) {OUTSIDE_FOR}", r"\1="),
    ("bound", rf" [<>](=) {OUTSIDE_FOR}", ""),
    ("operator", r" (\+)=? ", "-"),
    ("operator", r" (-)=? ", "+"),
    ("operator", r" (\^)=? ", "|"),
    ("operator", r" (?:<<|>>)=? (\d+)", r"(\1 + 1)"),
]
ASSEMBLY_RULES = [
    ("carry", r"^ +(ad[co]x|adc)\b", "add"),
    ("carry", r"^ +(adcs)\b", "adds"),
    ("carry", r"^ +(sb[bc])\b", "sub"),
    ("carry", r"^ +(sbcs)\b", "subs"),
    ("carry", r"^ +((?:[us]sra |vsra\.).*\S)", ""),
    ("step", r"^ +((?!ncv_|push|pop|vpush|vpop|ret|b[xl. ]|j)(?!.*\br?sp,)[a-z].*\S)", ""),
]

# Comments, literals, directives and assertions hold no code worth changing.
INERT = re.compile(
    r"""/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+'|^#(?:\\\n|[^\n])*"""
    r"|\b(?:NCV_ASSERT|_Static_assert)\([^;]*;",
    re.DOTALL | re.MULTILINE,
)


class Fault(NamedTuple):
    name: str  # It outlives edits elsewhere in the file.
    kind: str
    path: str
    line: int
    start: int
    end: int
    old: str
    new: str

    def planted_in(self, text: str) -> str:
        return text[: self.start] + self.new + text[self.end :]

    def __str__(self) -> str:
        old, new = (" ".join(text.split()) for text in (self.old, self.new))
        return f"{self.name} {self.kind} {self.path}:{self.line}: `{old}` -> `{new}`"


def _terms(code: str, start: int, joint: str) -> tuple[list[tuple[int, int]], int]:
    """Splits the expression at `start` on `joint`, and says where it ends."""
    spans, depth, at = [], 0, start
    while depth or code[at] not in ");":
        depth += (code[at] == "(") - (code[at] == ")")
        if depth == 0 and code.startswith(joint, at):
            spans.append((start, at))
            start = at + len(joint)
        at += 1
    return [*spans, (start, at)], at


def _skipped_checks(text: str, code: str) -> Iterator[Edit]:
    """Ignores one reason for an early return, or one condition of a returned conjunction."""
    for match in re.finditer(r"\bif \(", code):
        spans, end = _terms(code, match.end(), "||")
        if re.match(r"\)\s*(\{[^{}]*)?\breturn\b", code[end:]):
            yield from (("check", a, b, f"(({text[a:b].strip()}) && 0)") for a, b in spans)
    for match in re.finditer(r"\breturn ", code):
        spans, end = _terms(code, match.end(), "&&")
        if len(spans) > 1 and "?" not in code[match.end() : end]:
            yield from (("check", a, b, f"(({text[a:b].strip()}) || 1)") for a, b in spans)


def _edits(text: str, is_assembly: bool) -> Iterator[Edit]:
    filler = " " if is_assembly else "_"
    code = INERT.sub(lambda match: re.sub(r"[^\n]", filler, match[0]), text)
    for kind, pattern, template in ASSEMBLY_RULES if is_assembly else C_RULES:
        for match in re.finditer(pattern, code, re.MULTILINE):
            yield kind, *match.span(1), match.expand(template)
    if not is_assembly:
        yield from _skipped_checks(text, code)


def faults(path: str, text: str) -> Iterator[Fault]:
    repeats: Counter[str] = Counter()
    for kind, start, end, new in _edits(text, path.endswith(".S")):
        before = text[text.rfind("\n", 0, start) + 1 : start].strip()
        key = f"{path} {before} {text[start:end]} {new}"
        repeats[key] += 1
        name = hashlib.sha256(f"{key} {repeats[key]}".encode()).hexdigest()[:8]
        line = text.count("\n", 0, start) + 1
        yield Fault(name, kind, path, line, start, end, text[start:end], new)
