"""The Edwards addition of src/x25519/edwards.inc as one kernel, for any field."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from ...asm import Arch, Kernel, Mem

E = TypeVar("E")


class Field(Protocol[E]):
    def carried(self, memory: Mem) -> E: ...
    def loose(self, memory: Mem) -> E: ...
    def add(self, f: E, g: E) -> E: ...
    def sub(self, f: E, g: E) -> E: ...
    def mul_to(self, to: Mem, f: E, g: E) -> object: ...


def point_add_kernel(arch: Arch, name: str, cores: Sequence[str] = ()) -> Kernel:
    prototype = f"void ncv_x25519_point_add_{name}(void *p, const void *q, const void *z)"
    return Kernel(arch, prototype, cores, doc="point_add of x25519/edwards.inc.")


def point_add(k: Kernel, field: Field[E], size: int) -> Kernel:
    """Elements of `size` bytes wait in memory, since one product takes all the registers."""
    x, y, z, t = (k.at(k.args[0], size * i, size) for i in range(4))
    plus, minus, dxy = (k.at(k.args[1], size * i, size) for i in range(3))
    a, b, c = (k.stack(size) for _ in range(3))
    with k.step("C = T dxy"):
        field.mul_to(c, field.carried(t), field.loose(dxy))
    with k.step("A, B = (Y -+ X) (y -+ x)/2"):
        y1, x1 = field.carried(y), field.carried(x)
        below, above = field.sub(y1, x1), field.add(y1, x1)
        field.mul_to(a, below, field.loose(minus))
        field.mul_to(b, above, field.loose(plus))
    with k.step("F, G = D -+ C"):
        d1, c1 = field.carried(k.at(k.args[2], 0, size)), field.carried(c)
        f, g = field.sub(d1, c1), field.add(d1, c1)
    with k.step("Z = F G"):
        field.mul_to(z, g, f)
    with k.step("E, H = B -+ A"):
        b1, a1 = field.carried(b), field.carried(a)
        e, h = field.sub(b1, a1), field.add(b1, a1)
    with k.step("X, T, Y = E F, E H, G H"):
        field.mul_to(x, e, f)
        field.mul_to(t, e, h)
        field.mul_to(y, g, h)
    return k
