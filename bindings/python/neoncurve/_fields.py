"""The binary fields."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import SupportsIndex, final

from . import _core
from ._errors import InvalidArgument
from ._numbers import Number
from ._options import Buffer, Self, as_integer


@final
class BinaryField:
    """GF(2^m): the field of a binary curve, or for m = 128 that of z^128 + z^7 + z^2 + z + 1."""

    __slots__ = ("_degree",)

    def __init__(self, degree: SupportsIndex) -> None:
        self._degree = operator.index(degree)
        _core.element_decode(self._degree, b"", True)  # Refuses other degrees.

    @property
    def degree(self) -> int:
        """The m of GF(2^m)."""
        return self._degree

    def element(self, value: SupportsIndex | Buffer) -> FieldElement:
        """Reduces a polynomial of any length: bit i of the big-endian value is the term z^i."""
        if (number := as_integer(value)) is not None:
            if number < 0:
                raise InvalidArgument("a polynomial's bits cannot be a negative number")
            value = number.to_bytes((max(number.bit_length(), self._degree) + 7) // 8, "big")
        return FieldElement(self, _core.element_decode(self._degree, value, True))

    def decode_element(self, data: Buffer) -> FieldElement:
        """Reads exactly what `FieldElement.to_bytes` writes."""
        return FieldElement(self, _core.element_decode(self._degree, data, False))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, BinaryField) and self._degree == other._degree

    def __hash__(self) -> int:
        return self._degree

    def __reduce__(self) -> tuple[type[Self], tuple[int]]:
        return type(self), (self._degree,)

    def __repr__(self) -> str:
        return f"neoncurve.BinaryField({self._degree})"


@final
class FieldElement(Number):
    """An element of a `BinaryField`, with `+ - * / **`, `==` and `int()`. It pickles."""

    __slots__ = ("_field",)

    def __init__(self, field: BinaryField, state: _core.State) -> None:
        if type(state) is not _core.State:
            raise TypeError("elements come from a BinaryField's methods")
        self._field = field
        self._state = state

    def _with(self, state: _core.State) -> FieldElement:
        return FieldElement(self._field, state)

    def _from_int(self, value: int) -> FieldElement:
        return self._field.element(value)

    def _field_name(self) -> str:
        return f"GF(2^{self._field.degree})"

    @property
    def field(self) -> BinaryField:
        """The field that the element is in."""
        return self._field

    def sqrt(self) -> FieldElement:
        """The only square root."""
        return self._with(_core.square_root(self._state))

    def trace(self) -> int:
        """The trace, 0 or 1."""
        return _core.trace(self._state)

    def half_trace(self) -> FieldElement:
        """An r with r^2 + r = self + trace, in a field of odd degree."""
        return self._with(_core.half_trace(self._state))

    def __neg__(self) -> Self:
        return self

    def __int__(self) -> int:
        return int.from_bytes(self.to_bytes(), "big")

    def __reduce__(self) -> tuple[Callable[[bytes], FieldElement], tuple[bytes]]:
        return self._field.decode_element, (self.to_bytes(),)
