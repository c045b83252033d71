"""Immutable dataclasses that compare by identity, and cost little to define.

`dataclass` writes and compiles several methods for each class, which is much of the wait for a first roll in a
browser. These classes share theirs.
"""

from dataclasses import MISSING, FrozenInstanceError, dataclass, fields
from typing import TYPE_CHECKING, ClassVar, dataclass_transform

_set = object.__setattr__


class _Shared:
    _names: ClassVar[tuple[str, ...]]
    _defaults: ClassVar[tuple[object, ...]]  # of the last fields

    def __init__(self, *values: object, **named: object) -> None:
        names = self._names
        missing = len(names) - len(values)
        if named or not 0 <= missing <= len(self._defaults):
            values += self._rest(len(values), named)
        elif missing:
            values += self._defaults[-missing:]
        for place, name in enumerate(names):
            _set(self, name, values[place])

    def _rest(self, count: int, named: dict[str, object]) -> tuple[object, ...]:
        """Return the values of the fields behind the first `count`."""
        names = self._names
        rest, given = names[count:], dict(zip(names[::-1], self._defaults[::-1], strict=False)) | named
        if count > len(names) or not named.keys() <= set(rest) <= given.keys():
            raise TypeError(f"{type(self).__name__} takes {', '.join(names)}")
        return tuple(map(given.__getitem__, rest))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={getattr(self, name)!r}' for name in self._names)})"

    if not TYPE_CHECKING:  # a type checker would then allow any attribute

        def __setattr__(self, name: str, value: object) -> None:
            raise FrozenInstanceError(name)

        def __delattr__(self, name: str) -> None:
            raise FrozenInstanceError(name)


@dataclass_transform(eq_default=False, frozen_default=True)
class Frozen(_Shared):
    """Each subclass is a dataclass with plain defaults, so `replace`, `fields` and `match` work on it."""

    def __init_subclass__(cls) -> None:
        cls.__doc__ = cls.__doc__ or cls.__name__  # or else `dataclass` takes long to make one up
        own = fields(dataclass(init=False, repr=False, eq=False)(cls))  # type: ignore[arg-type]
        cls._names = tuple(field.name for field in own)
        cls._defaults = tuple(field.default for field in own if field.default is not MISSING)
