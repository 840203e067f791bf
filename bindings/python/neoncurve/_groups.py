"""The groups of prime order under the keys, for building other protocols."""

from __future__ import annotations

import operator
import os
from collections.abc import Callable
from typing import Literal, SupportsIndex, final

from . import _core
from ._errors import CurveMismatch, InvalidPublicKey, Unsupported
from ._numbers import Number
from ._options import Buffer, Immutable, Self, as_integer, require


@final
class Group:
    """The subgroup of prime order of a binary curve, or of "FourQ".

    Bytes are big-endian on the binary curves and little-endian on FourQ.
    """

    __slots__ = (
        "_binary",
        "_byteorder",
        "_cofactor",
        "_generator",
        "_identity",
        "_order",
        "_size",
    )

    def __init__(self, name: str) -> None:
        self._binary: str | None = None  # The extension's name for the group.
        self._byteorder: Literal["big", "little"] = "little"
        self._cofactor, self._size = 392, 32
        if not isinstance(name, str) or name.lower() != "fourq":
            self._binary, self._cofactor, self._size = _core.curve_facts(name)
            self._byteorder = "big"
        self._generator = Point(self, _core.generator(self._binary))
        self._identity = self._generator - self._generator
        self._order = int(-self.scalar(b"\x01")) + 1

    @property
    def name(self) -> str:
        """A NIST name such as "K-283", or "FourQ"."""
        return self._binary or "FourQ"

    @property
    def order(self) -> int:
        """The number of points, a prime."""
        return self._order

    @property
    def cofactor(self) -> int:
        """The curve has this many times `order` points."""
        return self._cofactor

    @property
    def generator(self) -> Point:
        """The standard generator. Multiplying this object uses the precomputed tables."""
        return self._generator

    @property
    def identity(self) -> Point:
        """The neutral point, and the only one that is false."""
        return self._identity

    def scalar(self, value: SupportsIndex | Buffer) -> Scalar:
        """Reduces a number of any length. Only bytes are handled in constant time."""
        if (number := as_integer(value)) is not None:
            value = (number % self._order).to_bytes(self._size, self._byteorder)
        return Scalar(self, _core.scalar_reduce(self._binary, value))

    def random_scalar(self) -> Scalar:
        """Draws a scalar other than zero from the system's random generator."""
        # The extra bytes bring the reduction's bias below 2^-256.
        while not (k := self.scalar(os.urandom(self._size + 32))):
            pass
        return k

    def point(self, x: SupportsIndex, y: SupportsIndex) -> Point:
        """The point with these coordinates. On FourQ, a + bi is the number a + (b << 128)."""
        try:
            both = b"".join(operator.index(n).to_bytes(self._size, self._byteorder) for n in (x, y))
        except OverflowError:
            raise InvalidPublicKey("a coordinate is negative or too large") from None
        return self.decode_point(b"\x04" + both if self._binary else both)

    def decode_point(self, data: Buffer, *, clear_cofactor: bool = False) -> Point:
        """Reads a point of the group, compressed or not.

        On FourQ, `clear_cofactor` takes any point P of the curve, and gives 392 P.
        """
        if clear_cofactor and self._binary:
            raise Unsupported("only FourQ clears the cofactor when decoding")
        return Point(self, _core.point_decode(self._binary, data, bool(clear_cofactor)))

    def map_to_point(self, digest: Buffer) -> Point:
        """Maps 32 bytes to FourQ's group, as FourQlib's HashToCurve does. It is not uniform."""
        if self._binary:
            raise Unsupported("only FourQ has a map to the group")
        return Point(self, _core.point_map(digest))

    def mul_double_vartime(
        self, k: Scalar | SupportsIndex, l: Scalar | SupportsIndex, point: Point
    ) -> Point:
        """`k * generator + l * point`, faster, in a time that reveals `k` and `l`."""
        require(point, Point, "the point")
        if point.group != self:
            raise CurveMismatch(f"the point is on {point.group.name}, not {self.name}")
        k, l = (n if isinstance(n, Scalar) else self.scalar(operator.index(n)) for n in (k, l))
        return Point(self, _core.mul_double_vartime(k._state, l._state, point._state))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Group) and self._binary == other._binary

    def __hash__(self) -> int:
        return hash(self.name)

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (self.name,)

    def __repr__(self) -> str:
        return f"neoncurve.Group({self.name!r})"


class _Member(Immutable):
    __slots__ = ()
    _group: Group
    _state: _core.State

    def __init__(self, group: Group, state: _core.State) -> None:
        if type(state) is not _core.State:
            raise TypeError("points and scalars come from a Group's methods")
        self._group = group  # type: ignore[misc]  # The slots are the subclasses'.
        self._state = state  # type: ignore[misc]

    @property
    def group(self) -> Group:
        """The group that it belongs to."""
        return self._group


@final
class Scalar(_Member, Number):
    """An integer modulo a `Group`'s order, with `+ - * / **`, `==` and `int()`."""

    __slots__ = ("_group",)

    def _with(self, state: _core.State) -> Scalar:
        return Scalar(self._group, state)

    def _from_int(self, value: int) -> Scalar:
        return self._group.scalar(value)

    def _field_name(self) -> str:
        return self._group.name

    def __neg__(self) -> Scalar:
        return self._with(_core.negate(self._state))

    def __int__(self) -> int:
        return int.from_bytes(self.to_bytes(), self._group._byteorder)


@final
class Point(_Member):
    """A member of a `Group`, with `+`, `-`, `==` and `*` by a `Scalar` or an `int`. It pickles."""

    __slots__ = ("_group", "_state")

    def to_bytes(self, *, compressed: bool | None = None) -> bytes:
        """As `PublicKey.to_bytes`. A binary curve's identity has no encoding."""
        if compressed is None:
            compressed = self._group._binary is None
        return _core.encode(self._state, bool(compressed))

    def to_numbers(self) -> tuple[int, int]:
        """The affine coordinates, as `Group.point` takes them."""
        data, size = self.to_bytes(compressed=False), self._group._size
        x, y = data[-2 * size : -size], data[-size:]
        return int.from_bytes(x, self._group._byteorder), int.from_bytes(y, self._group._byteorder)

    def __add__(self, other: Point) -> Point:
        if type(other) is not Point:
            return NotImplemented
        return Point(self._group, _core.add(self._state, other._state))

    def __neg__(self) -> Point:
        return Point(self._group, _core.negate(self._state))

    def __sub__(self, other: Point) -> Point:
        return self + -other if type(other) is Point else NotImplemented

    def __mul__(self, k: Scalar | SupportsIndex) -> Point:
        group = self._group
        if not isinstance(k, Scalar):
            if (number := as_integer(k)) is None:
                return NotImplemented
            k = group.scalar(number)
        if self is group._generator and k._group._binary == group._binary:
            return Point(group, _core.mul_base(k._state))
        return Point(group, _core.mul_point(k._state, self._state))

    __rmul__ = __mul__

    def __bool__(self) -> bool:
        return not _core.points_equal(self._state, self._group._identity._state)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Point):
            return NotImplemented
        return _core.points_equal(self._state, other._state)

    def __hash__(self) -> int:
        return hash(self.to_bytes()) if self else 0

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...]]:
        if not self:
            return getattr, (self._group, "identity")
        return self._group.decode_point, (self.to_bytes(compressed=False),)

    def __repr__(self) -> str:
        return f"<neoncurve.Point {self._group.name}>"  # A point may be a shared secret.
