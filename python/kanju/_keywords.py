"""Showing a function's keyword arguments in `help` and in a notebook's completion."""

from __future__ import annotations

import inspect
import textwrap
from collections.abc import Callable
from typing import TypeVar

from .settings import DESCRIPTIONS

Function = TypeVar("Function", bound=Callable[..., object])


def with_keywords(function: Function) -> Function:
    """Spells out the `**settings: Unpack[...]` of a function, in its signature and its docstring."""
    signature = inspect.signature(function)
    *own, settings = signature.parameters.values()
    descriptions = DESCRIPTIONS[settings.annotation.removeprefix("Unpack[").removesuffix("]")]
    keywords = [inspect.Parameter(name, settings.KEYWORD_ONLY, default=None) for name in descriptions]
    entries = [
        textwrap.fill(f"{name}: {text}", 96, subsequent_indent="    ") for name, text in descriptions.items()
    ]
    function.__dict__["__signature__"] = signature.replace(parameters=own + keywords)
    function.__doc__ = "\n".join([inspect.getdoc(function) or "", "", *entries])
    return function
