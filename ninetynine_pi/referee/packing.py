"""The referee's own short-lived values as text, for a restart to find just as they were.

Such text is of use only to a release whose classes have the same fields. Any other text, be it
older, damaged or made up, fails its checksum and is refused whole. Whoever unpacks must therefore
be able to do without.
"""

import json
from dataclasses import fields, is_dataclass
from enum import Enum
from typing import Any
from zlib import crc32

_PLAIN = (int, float, str, bool, type(None))


class Packer:
    """Packs numbers, strings, tuples and frozen sets, and enums and records of the given kinds."""

    def __init__(self, *kinds: type) -> None:
        self._kinds: tuple[Any, ...] = (tuple, frozenset, *kinds)
        self._numbers = {kind: number for number, kind in enumerate(self._kinds)}
        self._fields = {k: [each.name for each in fields(k)] for k in kinds if is_dataclass(k)}
        layout = [(k.__name__, getattr(k, "_fields", self._fields.get(k))) for k in kinds]
        self._layout = crc32(repr(layout).encode())

    def pack(self, value: object, known: object = None) -> str:
        """Each part is written once, and referred to as `[index]`. `known` is left out."""
        parts: list[list[Any]] = []
        places = {id(known): [0]}

        def refer_to(part: Any) -> Any:
            kind = type(part)
            if kind in _PLAIN:
                return part
            if id(part) not in places:
                if names := self._fields.get(kind):
                    items = [refer_to(getattr(part, name)) for name in names]
                else:
                    items = [part.name] if isinstance(part, Enum) else [*map(refer_to, part)]
                parts.append([self._numbers[kind], *items])
                places[id(part)] = [len(parts)]
            return places[id(part)]

        text = json.dumps([refer_to(value), *parts], separators=(",", ":"))
        return f"{self._checksum(text)}{text}"

    def unpack(self, packed: object, known: object = None) -> Any:
        """Returns None unless this is what `pack` gave."""
        if not isinstance(packed, str) or packed[:8] != self._checksum(packed[8:]):
            return None
        whole, *parts = json.loads(packed[8:])
        made = [known]

        def found(item: Any) -> Any:
            return made[item[0]] if isinstance(item, list) else item

        for number, *items in parts:
            kind, values = self._kinds[number], map(found, items)
            if issubclass(kind, Enum):
                made.append(kind[items[0]])
            else:
                made.append(kind(values) if kind in (tuple, frozenset) else kind(*values))
        return found(whole)

    def _checksum(self, text: str) -> str:
        return f"{crc32(text.encode(errors='replace'), self._layout):08x}"
