"""A function for each command."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, Literal, Protocol, TypeAlias, TypeVar, overload

from . import _native
from ._keywords import with_keywords
from ._objects import Result
from .results import (
    CheckResult,
    ComposedResult,
    FindResult,
    GradeResult,
    MadeResult,
    ProblemSetResult,
    Record,
    Refusal,
    SameResult,
    ScanResult,
    SolveResult,
)
from .settings import (
    CheckSettings,
    ExtendSettings,
    FindSettings,
    GradeSettings,
    MakeSettings,
    ReadSettings,
    RepairSettings,
    SameSettings,
    ScanSettings,
    SolveSettings,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Board(Protocol):
    """A board of cshogi or python-shogi."""

    def sfen(self) -> str: ...


class HasSfen(Protocol):
    """A work that was read or made, or a result about a position."""

    @property
    def sfen(self) -> str | None: ...


Problem: TypeAlias = str | bytes | os.PathLike[str] | IO[str] | IO[bytes] | dict[str, Any] | Board | HasSfen
"""A text in any format, a file or its path, a row of a table, a board, or a work that was read or made."""
Problems: TypeAlias = Problem | Iterable[Problem]
"""A file, a folder, a text that lists problems, a data frame, or an iterable of problems and files."""

Row = TypeVar("Row", bound=Result)
Rows: TypeAlias = Generator[Row, None, None]


def rows(
    command: str, row: Callable[[_native.Answer], Row], problems: Problems, settings: Mapping[str, object]
) -> Rows[Row]:
    """A result for each problem. The settings are checked now, and not when the first is asked for."""
    batch = _native.Batch(command, problems, settings)

    def results() -> Rows[Row]:
        with closing(batch):
            yield from map(row, batch)

    return results()


def or_refusal(kind: type[Row]) -> Callable[[_native.Answer], Row | Refusal]:
    """Makes the rows of a command whose result has no form for an error."""
    return lambda answer: Refusal(answer) if answer.has_error else kind(answer)


@with_keywords
def solve(problem: Problem, **settings: Unpack[SolveSettings]) -> SolveResult:
    """Finds the verdict and the main line."""
    return SolveResult(_native.run("solve", problem, settings))


@with_keywords
def solve_many(problems: Problems, **settings: Unpack[SolveSettings]) -> Rows[SolveResult]:
    """Solves each problem, on all cores, and yields the results in order. Bad input gets an `error`."""
    return rows("solve", SolveResult, problems, settings)


@with_keywords
def check(problem: Problem, **settings: Unpack[CheckSettings]) -> CheckResult:
    """Checks whether a problem is sound."""
    return CheckResult(_native.run("check", problem, settings))


@with_keywords
def check_many(problems: Problems, **settings: Unpack[CheckSettings]) -> Rows[CheckResult]:
    """Checks each problem, as `solve_many` solves it."""
    return rows("check", CheckResult, problems, settings)


@with_keywords
def grade(problem: Problem, answer: str | Sequence[str], **settings: Unpack[GradeSettings]) -> GradeResult:
    """Judges an answer, which has both sides' moves in any notation, and replies if it is right so far."""
    return GradeResult(_native.run("grade", problem, {**settings, "answer": answer}))


@overload
def scan(
    game: Problem, *, compose: Literal[False] = False, **settings: Unpack[ScanSettings]
) -> ScanResult: ...
@overload
def scan(game: Problem, *, compose: Literal[True], **settings: Unpack[ScanSettings]) -> ComposedResult: ...
@overload
def scan(
    game: Problem, *, compose: bool, **settings: Unpack[ScanSettings]
) -> ScanResult | ComposedResult: ...
@with_keywords
def scan(
    game: Problem, *, compose: bool = False, **settings: Unpack[ScanSettings]
) -> ScanResult | ComposedResult:
    """Finds the mates in a game. With `compose` it makes a sound problem of each mating attack."""
    answer = _native.run("scan", game, {**settings, "compose": compose})
    return ComposedResult(answer) if compose else ScanResult(answer)


@overload
def scan_many(
    games: Problems, *, compose: Literal[False] = False, **settings: Unpack[ScanSettings]
) -> Rows[ScanResult | Refusal]: ...
@overload
def scan_many(
    games: Problems, *, compose: Literal[True], **settings: Unpack[ScanSettings]
) -> Rows[ComposedResult | Refusal]: ...
@overload
def scan_many(
    games: Problems, *, compose: bool, **settings: Unpack[ScanSettings]
) -> Rows[ScanResult | ComposedResult | Refusal]: ...
@with_keywords
def scan_many(
    games: Problems, *, compose: bool = False, **settings: Unpack[ScanSettings]
) -> Rows[ScanResult | ComposedResult | Refusal]:
    """Scans each game, as `solve_many` solves a problem. Bad input gets a `Refusal`."""
    kind: type[ScanResult | ComposedResult] = ComposedResult if compose else ScanResult
    return rows("scan", or_refusal(kind), games, {**settings, "compose": compose})


@with_keywords
def repair(problem: Problem, **settings: Unpack[RepairSettings]) -> MadeResult:
    """Finds the changes that make a work sound."""
    return MadeResult(_native.run("repair", problem, settings))


@with_keywords
def repair_many(problems: Problems, **settings: Unpack[RepairSettings]) -> Rows[MadeResult | Refusal]:
    """Repairs each work, as `solve_many` solves it. Bad input gets a `Refusal`."""
    return rows("repair", or_refusal(MadeResult), problems, settings)


@with_keywords
def extend(problem: Problem, **settings: Unpack[ExtendSettings]) -> MadeResult:
    """Finds the sound works that are longer and lead into this one."""
    return MadeResult(_native.run("extend", problem, settings))


@with_keywords
def extend_many(problems: Problems, **settings: Unpack[ExtendSettings]) -> Rows[MadeResult | Refusal]:
    """Extends each work, as `solve_many` solves it. Bad input gets a `Refusal`."""
    return rows("extend", or_refusal(MadeResult), problems, settings)


@with_keywords
def make(*, against: Problems = (), **settings: Unpack[MakeSettings]) -> ProblemSetResult:
    """Makes sound problems from nothing. None is alike to another, or to a work of the collection `against`."""
    return ProblemSetResult(_native.make(against, settings))


@with_keywords
def find(problems: Problems, **settings: Unpack[FindSettings]) -> Rows[FindResult]:
    """Yields the works of a collection that are proved to match, and with `undecided` those that may.

    If it leaves out any that could not be read or decided, it warns at the end. `find_many` tells which.
    """
    results = find_many(problems, **settings)

    def matches() -> Rows[FindResult]:
        unknown = 0
        with closing(results):
            for result in results:
                is_undecided = result.matches is None and result.error is None
                if result.matches or (is_undecided and settings.get("undecided")):
                    yield result
                elif result.matches is None:
                    unknown += 1
        if unknown:
            warnings.warn(f"{unknown} left out as unreadable or undecided; see find_many", stacklevel=2)

    return matches()


@with_keywords
def find_many(problems: Problems, **settings: Unpack[FindSettings]) -> Rows[FindResult]:
    """Yields a result for every work of a collection, whether it `matches` or not."""
    return rows("find", FindResult, problems, settings)


@with_keywords
def same(problems: Problems, **settings: Unpack[SameSettings]) -> SameResult:
    """Finds the works that are the same, have the same solution, or are the ending of another."""
    result = SameResult(_native.same(problems, settings))
    if result.left_out:
        warnings.warn(f"{len(result.left_out)} could not be compared; see left_out", stacklevel=2)
    return result


@with_keywords
def read(file: Problems, **settings: Unpack[ReadSettings]) -> list[Record]:
    """The works or the games of a file or a folder, with no search. One that is unusable has an `error`.

    Unlike any other function, it takes a string of one line for the name of a file.
    """
    if isinstance(file, str) and "\n" not in file:
        file = Path(file)
    works = _native.read(file, settings)
    return [Record(work, settings.get("lang")) for work in works]
