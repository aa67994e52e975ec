"""What all results can do. Their fields are declared in `results`."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Mapping
from copy import copy, deepcopy
from dataclasses import dataclass
from html import escape
from keyword import iskeyword
from typing import Any, ClassVar, Generic, Literal, NoReturn, TypeVar, overload

from . import _native

Language = Literal["en", "ja"]
Item = TypeVar("Item", bound="Object")

# The most diagrams that a notebook shows for one list.
MOST_DIAGRAMS = 12


class Field:
    """An attribute that is made when it is first read, so that a result which is not read costs nothing."""

    def __init__(self, name: str) -> None:
        self.name = name
        # The attribute `from_` is the field `from`.
        self.key = name.removesuffix("_")

    def __get__(self, instance: Object | None, owner: type[Object]) -> Any:
        if instance is None:
            return self
        value = instance.__dict__[self.name] = instance._value(self.key)
        return value


class Object:
    """A JSON object, with its fields as attributes. A field that the JSON leaves out is `None`."""

    # The fields that hold other objects, or lists of them, each with the name of their class.
    _nested: ClassVar[Mapping[str, str]] = {}

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for name in cls.__annotations__:
            if not name.startswith("_"):
                setattr(cls, name, Field(name))

    def __init__(self, fields: dict[str, Any], lang: Language | None = None) -> None:
        self._fields = fields
        self._lang = lang

    def to_dict(self) -> dict[str, Any]:
        """The JSON object, as plain dicts and lists. A list of these makes a data frame."""
        return deepcopy(self._fields)

    def _value(self, key: str) -> Any:
        value = self._fields.get(key)
        if value is None or key not in self._nested:
            return copy(value)
        kind = getattr(sys.modules[type(self).__module__], self._nested[key])
        return [kind(it, self._lang) for it in value] if isinstance(value, list) else kind(value, self._lang)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Object) and type(other) is type(self) and other.to_dict() == self.to_dict()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._fields, self._lang)

    def __repr__(self) -> str:
        # A work's `text` is a whole file.
        names = [f"{name}_" if iskeyword(name) else name for name in self.to_dict() if name != "text"]
        values = {name: getattr(self, name) for name in names if hasattr(type(self), name)}
        shown = [f"{name}={value!r}" for name, value in values.items() if value not in (None, [], {})]
        return f"{type(self).__name__}({', '.join(shown)})"


class Diagram(Object):
    """An object that is about one position, and prints as that."""

    def to_text(self, lang: Language | None = None) -> str:
        """The diagram with its line, in `lang`, or else in the language of the call or of the locale."""
        fields = self._fields
        moves = fields.get("line") or fields.get("solution") or []
        credits = [str(fields[name]) for name in ("id", "title", "composer") if fields.get(name) is not None]
        if fields["sfen"] is None:
            body = printable(f"{fields['source']}: {fields['error']}")
        else:
            body = _native.diagram(fields["sfen"], moves, lang or self._lang)
        return f"{printable(' | '.join(credits))}\n{body}" if credits else body

    def __str__(self) -> str:
        return self.to_text()

    def _repr_svg_(self) -> str | None:
        sfen: str | None = self._fields["sfen"]
        return sfen and _native.svg(sfen, self._lang)


def printable(text: str) -> str:
    """A file's text must not steer the terminal that it is printed on."""
    return "".join(char if char.isprintable() or char == "\u3000" else "\ufffd" for char in text)


@dataclass(frozen=True)
class SavedAnswer:
    """Stands for a `_native.Answer` in a pickle. The search's own result stays behind, so this has its words."""

    lang: Language
    json: dict[str, Any]
    texts: dict[str, str]
    illustration: tuple[str, str]
    files: list[str]

    def fields(self) -> dict[str, Any]:
        return deepcopy(self.json)

    def quick_field(self, name: str) -> Any:
        return NotImplemented

    def text(self, lang: str | None) -> str:
        if lang is not None and lang not in self.texts:
            raise ValueError("`lang`: expected `en` or `ja`")
        return self.texts[lang or self.lang]

    def illustrated(self) -> tuple[str, str]:
        return self.illustration

    def kifs(self) -> list[str]:
        return list(self.files)


class Result(Object):
    """What a command gives."""

    source: str
    """Where the problem came from: a file with its line, `[3]` for an item of an iterable, or `argument`."""
    id: str | int | None
    """What its table calls the problem."""
    error: str | None
    """In a batch, why this problem has no result."""

    def __init__(self, answer: _native.Answer | SavedAnswer) -> None:
        self._answer = answer

    def to_dict(self) -> dict[str, Any]:
        """The JSON object, as plain dicts and lists. A list of these makes a data frame."""
        return self._answer.fields()

    def to_text(self, lang: Language | None = None) -> str:
        """What the command line prints, in `lang`, or else in the language of the call or of the locale."""
        return self._answer.text(lang)

    def to_kifs(self) -> list[str]:
        """What `--kif` saves: one text, or one for each new work. Save each as UTF-8, in a `.kifu` file."""
        return self._answer.kifs()

    def _value(self, key: str) -> Any:
        value = self._answer.quick_field(key)
        if value is not NotImplemented:
            return value
        if "_fields" not in self.__dict__:
            super().__init__(self._answer.fields(), self._answer.lang)
        return super()._value(key)

    def __str__(self) -> str:
        return self.to_text()

    def _repr_html_(self) -> str:
        text, image = self._answer.illustrated()
        return side_by_side(image, f"<pre>{escape(text)}</pre>")

    def __reduce__(self) -> tuple[Any, ...]:
        own = self._answer
        texts = {lang: own.text(lang) for lang in ("en", "ja")}
        return type(self), (SavedAnswer(own.lang, own.fields(), texts, own.illustrated(), own.kifs()),)


class ListResult(Result, Generic[Item]):
    """A result that is mainly a list, and can be used as that list."""

    # The field that holds it.
    _list: ClassVar[str]

    def _items(self) -> list[Item]:
        items: list[Item] = getattr(self, self._list)
        return items

    def __len__(self) -> int:
        return len(self._items())

    def __iter__(self) -> Iterator[Item]:
        return iter(self._items())

    @overload
    def __getitem__(self, index: int) -> Item: ...
    @overload
    def __getitem__(self, index: slice) -> list[Item]: ...
    def __getitem__(self, index: int | slice) -> Item | list[Item]:
        return self._items()[index]

    def _repr_html_(self) -> str:
        images = [item._repr_svg_() or "" for item in self[:MOST_DIAGRAMS] if isinstance(item, Diagram)]
        return super()._repr_html_() + side_by_side(*images)


class EmptyResult(ListResult[NoReturn]):
    """Takes the place of a list in a batch, so that a loop over each list goes on."""

    def _items(self) -> list[NoReturn]:
        return []


def side_by_side(*parts: str) -> str:
    return f'<div style="display:flex;flex-wrap:wrap;align-items:start;gap:1em">{"".join(parts)}</div>'
