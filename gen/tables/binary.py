"""How the library lays out binary fields and curves, and what it assumes of them."""

from gen import GenerationError
from gen.ctable import words
from oracle.bincurve import CURVES, Curve
from oracle.gf2m import Field

# As in src/ec2m/curve.h and src/scalar/words.h.
MAX_WINDOW, STEP_TEETH, KEY_TEETH, KEY_TABLES, MAX_ALPHA, MAX_WORDS = 6, 6, 7, 2, 13, 9


def word_count(field: Field) -> int:
    return -(-field.m // 64)


def element(field: Field, value: int) -> list[list[int]]:
    """The initialiser of an element: pairs of words."""
    vectors = -(-word_count(field) // 2)
    return [words(vector, 2) for vector in words(value, vectors, 128)]


def members(**values: object) -> str:
    return "{\n" + "".join(f"    .{name} = {text},\n" for name, text in values.items()) + "}"


def fold(field: Field) -> int:
    """z^(64 words) modulo the field's polynomial."""
    return (field.f ^ 1 << field.m) << 64 * word_count(field) - field.m


def curves_over(field: Field) -> list[Curve]:
    return [curve for curve in CURVES.values() if curve.F.m == field.m]


def family(curve: Curve) -> str:
    """The prefix of its kernels: a field has code for one Koblitz curve and for one other."""
    return "k" if curve.b == 1 else "b"


def is_dense(curve: Curve) -> bool:
    """Whether b is longer than a word."""
    return bool(curve.b >> 64)


def short_b(field: Field) -> int:
    """The b of the field's curve if it fits a word and is not 1, and otherwise 0."""
    return next((c.b for c in curves_over(field) if c.b != 1 and not is_dense(c)), 0)


def entry_vecs(curve: Curve) -> int:
    """Of a fixed entry."""
    return -(-(2 + is_dense(curve)) * word_count(curve.F) // 2)


def entry_z(curve: Curve) -> int:
    """The Z of a fixed entry."""
    return int(curve.F.inv(curve.F.sqrt(curve.b))) if is_dense(curve) else 1


def trace_bits(field: Field) -> list[int]:
    """The i with Tr(z^i) = 1, by Newton's identities on the coefficients of f."""
    traces = [field.m % 2]
    for i in range(1, field.m):
        total = i * (field.f >> (field.m - i) & 1)
        total += sum(traces[i - field.m + e] for e in field.low_terms if field.m - e < i)
        traces.append(total % 2)
    return [i for i, trace in enumerate(traces) if trace]


def _require(subject: str, assumptions: dict[str, bool]) -> None:
    if broken := [text for text, holds in assumptions.items() if not holds]:
        raise GenerationError(f"{subject} breaks what the code assumes: {'; '.join(broken)}")


def check_field(field: Field) -> None:
    """GF(2^128) has cases of its own in the fold and in the inversion."""
    count, terms, ghash = word_count(field), len(field.low_terms), field.f == (1 << 128) + 0x87
    fold_words = -(-fold(field).bit_length() // 64)
    _require(
        f"GF(2^{field.m})",
        {
            f"an element has 3 to {MAX_WORDS} words": ghash or 3 <= count <= MAX_WORDS,
            "m is odd": ghash or field.m % 2 == 1,
            "f has three or five terms": terms in (2, 4),
            "the middle terms of f are so low that folding two words leaves them clear": ghash
            or fold_words + 2 <= count,
            "the fold fits one word, or two for a trinomial": fold_words <= 1 + (terms == 2),
            "the trace is the sum of at most three bits": len(trace_bits(field)) <= 3,
        },
    )


def check_curve(curve: Curve) -> None:
    field, bits = curve.F, curve.n.bit_length()
    check_field(field)
    families = [family(other) for other in curves_over(field)]
    _require(
        curve.name,
        {
            "a = 1 with cofactor 2, or a = 0 with cofactor 4": (curve.a, curve.h)
            in ((1, 2), (0, 4)),
            "a = 1 if b is longer than a word, and a = 0 if it is shorter but not 1": curve.b == 1
            or curve.a == is_dense(curve),
            "a field has at most one Koblitz curve and one other": len(set(families))
            == len(families),
            "a field with a short b has no other curve": not short_b(field) or len(families) == 1,
            "2n has as many words as an element": -(-bits // 64) == word_count(field)
            and bits % 64 != 0,
            "every x is below (h + 1) n": 2**field.m < (curve.h + 1) * curve.n,
        },
    )
