"""Immutable dataclasses that compare by identity, and cost little to define.

`dataclass` writes and compiles several methods for each class, which is much of the wait for a first roll in a
browser. These classes share theirs.
"""

from dataclasses import MISSING, FrozenInstanceError, dataclass, fields
from typing import TYPE_CHECKING, ClassVar, dataclass_transform

_set = object.__setattr__


class _Shared:
    _names: ClassVar[tuple[str, ...]]
    _defaults: ClassVar[dict[str, object]]

    def __init__(self, *values: object, **named: object) -> None:
        names = self._names
        if named or len(values) != len(names):
            rest, given = names[len(values) :], self._defaults | named
            if len(values) > len(names) or not named.keys() <= set(rest) <= given.keys():
                raise TypeError(f"{type(self).__name__} takes {', '.join(names)}")
            values += tuple(given[name] for name in rest)
        for name, value in zip(names, values, strict=True):
            _set(self, name, value)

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
        cls._defaults = {field.name: field.default for field in own if field.default is not MISSING}
