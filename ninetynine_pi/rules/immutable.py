"""`@immutable`: a frozen dataclass with slots, whose `Mapping` fields are frozen too."""

from collections.abc import Mapping
from dataclasses import FrozenInstanceError, dataclass, field
from inspect import get_annotations
from typing import Any, NoReturn, TypeVar, dataclass_transform, get_origin

T = TypeVar("T")


def _refuse(self: object, *_: object, **__: object) -> NoReturn:
    raise FrozenInstanceError(f"a {type(self).__name__} cannot be changed")


class FrozenDict(dict[Any, Any]):
    """Still a dict, for JSON and for comparing."""

    __slots__ = ()
    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[object, ...]:
        return FrozenDict, (dict(self),)


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def immutable(cls: type[T]) -> type[T]:
    declared: dict[str, Any] = {}
    for base in reversed(cls.__mro__):
        declared |= get_annotations(base)
    mappings = [name for name, kind in declared.items() if get_origin(kind) is Mapping]

    def freeze_mappings(self: T) -> None:
        for name in mappings:
            if type(mapping := getattr(self, name)) is not FrozenDict:
                object.__setattr__(self, name, FrozenDict(mapping))

    if mappings:
        cls.__post_init__ = freeze_mappings  # type: ignore[attr-defined]
    return dataclass(frozen=True, slots=True)(cls)
