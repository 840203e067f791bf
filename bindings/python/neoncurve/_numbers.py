"""The operators that scalars and binary-field elements share."""

from __future__ import annotations

import abc
import hmac
import operator
from typing import SupportsIndex

from . import _core
from ._options import Immutable, Self, as_integer


class Number(Immutable, abc.ABC):
    """A member of a field. An integer operand stands for the member that it encodes.

    It does not hash: equal to an `int`, it would need that one's hash, which is 61 of its bits.
    """

    __slots__ = ("_state",)
    _state: _core.State

    @abc.abstractmethod
    def _with(self, state: _core.State) -> Self:
        """Another member of the same field."""

    @abc.abstractmethod
    def _from_int(self, value: int) -> Self: ...

    @abc.abstractmethod
    def _field_name(self) -> str: ...

    @abc.abstractmethod
    def __neg__(self) -> Self: ...

    @abc.abstractmethod
    def __int__(self) -> int: ...

    def _operand(self, other: object) -> Self | None:
        if isinstance(other, type(self)):
            return other
        number = as_integer(other)
        return None if number is None else self._from_int(number)

    def to_bytes(self) -> bytes:
        """The value at its full width: big-endian, except for FourQ's scalars."""
        return _core.encode(self._state, False)

    def inverse(self) -> Self:
        """1 / self. Zero raises `ZeroDivisionError`."""
        return self._with(_core.invert(self._state))

    def __add__(self, other: Self | SupportsIndex) -> Self:
        if (term := self._operand(other)) is None:
            return NotImplemented
        return self._with(_core.add(self._state, term._state))

    def __radd__(self, other: SupportsIndex) -> Self:
        return self.__add__(other)

    def __sub__(self, other: Self | SupportsIndex) -> Self:
        term = self._operand(other)
        return NotImplemented if term is None else self + -term

    def __rsub__(self, other: SupportsIndex) -> Self:
        return (-self).__add__(other)

    def __mul__(self, other: Self | SupportsIndex) -> Self:
        if (factor := self._operand(other)) is None:
            return NotImplemented
        return self._with(_core.multiply(self._state, factor._state))

    def __rmul__(self, other: SupportsIndex) -> Self:
        return self.__mul__(other)

    def __truediv__(self, other: Self | SupportsIndex) -> Self:
        divisor = self._operand(other)
        return NotImplemented if divisor is None else self * divisor.inverse()

    def __rtruediv__(self, other: SupportsIndex) -> Self:
        return self.inverse().__mul__(other)

    def __pow__(self, exponent: SupportsIndex) -> Self:
        """The exponent is public: the time taken depends on it."""
        exponent = operator.index(exponent)
        base, power = self.inverse() if exponent < 0 else self, self._from_int(1)
        for bit in f"{abs(exponent):b}":
            power = power * power * base if bit == "1" else power * power
        return power

    def __bool__(self) -> bool:
        encoded = self.to_bytes()
        return not hmac.compare_digest(encoded, bytes(len(encoded)))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            number = as_integer(other)
            return NotImplemented if number is None else int(self) == number
        same_field = self._field_name() == other._field_name()
        return same_field and hmac.compare_digest(self.to_bytes(), other.to_bytes())

    def __repr__(self) -> str:
        return f"<neoncurve.{type(self).__name__} {self._field_name()}>"
