"""The keyword arguments. python/generate.py makes this file from the schema."""

from collections.abc import Sequence
from typing import Literal, TypedDict

Language = Literal["en", "ja"]
Convention = Literal["modern", "classical", "game"]
Length = Literal["auto", "exact", "any"]
DefenderHand = Literal["auto", "given", "rest"]
Notation = Literal["japanese", "western", "numeric", "usi"]
Cooks = Literal["any", "within-length"]


class SolveSettings(TypedDict, total=False):
    """The keyword arguments of `solve`."""

    depth: int | None
    max_length: int | None
    solution: str | Sequence[str] | None
    stated: int | None
    lang: Language | None
    time: float | None
    nodes: int | None
    threads: int | None
    hash: int | None
    convention: Convention | None
    length: Length | None
    defender_hand: DefenderHand | None
    checked_side_defends: bool | None
    ply: int | None
    verify: bool | None
    notation: Notation | None


class CheckSettings(TypedDict, total=False):
    """The keyword arguments of `check`."""

    depth: int | None
    cooks: Cooks | None
    first_cook: bool | None
    full: bool | None
    manuscript: bool | None
    sender: str | None
    section: str | None
    aim: str | None
    only: Sequence[str] | None
    solution: str | Sequence[str] | None
    stated: int | None
    lang: Language | None
    time: float | None
    nodes: int | None
    threads: int | None
    hash: int | None
    convention: Convention | None
    length: Length | None
    defender_hand: DefenderHand | None
    checked_side_defends: bool | None
    ply: int | None
    verify: bool | None
    notation: Notation | None


class GradeSettings(TypedDict, total=False):
    """The keyword arguments of `grade`."""

    whole: bool | None
    solution: str | Sequence[str] | None
    stated: int | None
    lang: Language | None
    time: float | None
    nodes: int | None
    threads: int | None
    hash: int | None
    convention: Convention | None
    length: Length | None
    defender_hand: DefenderHand | None
    checked_side_defends: bool | None
    ply: int | None
    verify: bool | None
    notation: Notation | None


class ScanSettings(TypedDict, total=False):
    """The keyword arguments of `scan`."""

    depth: int | None
    min_length: int | None
    max_length: int | None
    unique: bool | None
    with_: str | Sequence[str] | None
    without: str | Sequence[str] | None
    lang: Language | None
    time: float | None
    nodes: int | None
    threads: int | None
    hash: int | None
    convention: Convention | None
    length: Length | None
    defender_hand: DefenderHand | None
    checked_side_defends: bool | None
    ply: int | None
    verify: bool | None
    notation: Notation | None


class RepairSettings(TypedDict, total=False):
    """The keyword arguments of `repair`."""

    undecided: bool | None
    keep: Sequence[str] | None
    hands: int | None
    solution: str | Sequence[str] | None
    stated: int | None
    with_: str | Sequence[str] | None
    without: str | Sequence[str] | None
    lang: Language | None
    time: float | None
    nodes: int | None
    threads: int | None
    hash: int | None
    convention: Convention | None
    length: Length | None
    defender_hand: DefenderHand | None
    checked_side_defends: bool | None
    ply: int | None
    verify: bool | None
    notation: Notation | None


class ExtendSettings(TypedDict, total=False):
    """The keyword arguments of `extend`."""

    undecided: bool | None
    plies: int | None
    solution: str | Sequence[str] | None
    stated: int | None
    with_: str | Sequence[str] | None
    without: str | Sequence[str] | None
    lang: Language | None
    time: float | None
    nodes: int | None
    threads: int | None
    hash: int | None
    convention: Convention | None
    length: Length | None
    defender_hand: DefenderHand | None
    checked_side_defends: bool | None
    ply: int | None
    verify: bool | None
    notation: Notation | None


class FindSettings(TypedDict, total=False):
    """The keyword arguments of `find`."""

    plies: int | None
    min_length: int | None
    max_length: int | None
    full: bool | None
    undecided: bool | None
    solution: str | Sequence[str] | None
    stated: int | None
    with_: str | Sequence[str] | None
    without: str | Sequence[str] | None
    lang: Language | None
    time: float | None
    nodes: int | None
    threads: int | None
    hash: int | None
    convention: Convention | None
    length: Length | None
    defender_hand: DefenderHand | None
    checked_side_defends: bool | None
    ply: int | None
    verify: bool | None
    notation: Notation | None


class MakeSettings(TypedDict, total=False):
    """The keyword arguments of `make`."""

    plies: int | None
    count: int | None
    seed: int | None
    pieces: int | None
    frame: str | None
    with_: str | Sequence[str] | None
    without: str | Sequence[str] | None
    lang: Language | None
    time: float | None
    nodes: int | None
    threads: int | None
    hash: int | None
    convention: Convention | None
    length: Length | None
    defender_hand: DefenderHand | None
    checked_side_defends: bool | None
    ply: int | None
    verify: bool | None
    notation: Notation | None


class SameSettings(TypedDict, total=False):
    """The keyword arguments of `same`."""

    time: float | None
    nodes: int | None
    threads: int | None
    lang: Language | None


class ReadSettings(TypedDict, total=False):
    """The keyword arguments of `read`."""

    defender_hand: DefenderHand | None
    lang: Language | None


DESCRIPTIONS = {
    "SolveSettings": {
        "depth": "List this many levels of variations.",
        "max_length": "Ask only for a mate of at most this many plies. If there is proved to be none, the verdict is `not-within`.",
        "solution": "The composer's solution, in place of the file's. It does not apply to `scan` or `make`.",
        "stated": "The stated length, in place of the file's. It does not apply to `scan` or `make`.",
        "lang": "The language of the messages. With one, the response also has its result in words. One of: en, ja.",
        "time": "Seconds for the problem; 60 by default, and 0 for no limit.",
        "nodes": "Nodes for the problem; 0 for no limit.",
        "threads": "The threads that search; by default one for each core.",
        "hash": "Megabytes of table.",
        "convention": "Which line is the solution. One of: modern, classical, game.",
        "length": "How hard to work for its length. One of: auto, exact, any.",
        "defender_hand": "What the defender holds. One of: auto, given, rest.",
        "checked_side_defends": "With two kings, let a side to move that is in check be the defender.",
        "ply": "Take the position after this many recorded moves.",
        "verify": "Have the independent checker walk the whole proof or disproof.",
        "notation": "How moves are written for people. One of: japanese, western, numeric, usi.",
    },
    "CheckSettings": {
        "depth": "List this many levels of variations.",
        "cooks": "Which other mates count as cooks. One of: any, within-length.",
        "first_cook": "Stop at the first fault.",
        "full": "Also list the variations, the tries and the needless pieces.",
        "manuscript": "Write all that up as it is sent to a magazine.",
        "sender": "The address and the name that the manuscript is sent from. Like the next two, it asks for the manuscript.",
        "section": "The section of the magazine that it is sent to.",
        "aim": "The aim of the work; by default the comment on its diagram.",
        "only": "Examine only these checks, each written as `PLY:MOVE`. It conflicts with `full` and `manuscript`.",
        "solution": "The composer's solution, in place of the file's. It does not apply to `scan` or `make`.",
        "stated": "The stated length, in place of the file's. It does not apply to `scan` or `make`.",
        "lang": "The language of the messages. With one, the response also has its result in words. One of: en, ja.",
        "time": "Seconds for the problem; 60 by default, and 0 for no limit.",
        "nodes": "Nodes for the problem; 0 for no limit.",
        "threads": "The threads that search; by default one for each core.",
        "hash": "Megabytes of table.",
        "convention": "Which line is the solution. One of: modern, classical, game.",
        "length": "How hard to work for its length. One of: auto, exact, any.",
        "defender_hand": "What the defender holds. One of: auto, given, rest.",
        "checked_side_defends": "With two kings, let a side to move that is in check be the defender.",
        "ply": "Take the position after this many recorded moves.",
        "verify": "Have the independent checker walk the whole proof or disproof.",
        "notation": "How moves are written for people. One of: japanese, western, numeric, usi.",
    },
    "GradeSettings": {
        "whole": "Whether the answer is meant to be whole, so that one which stops before mate is wrong.",
        "solution": "The composer's solution, in place of the file's. It does not apply to `scan` or `make`.",
        "stated": "The stated length, in place of the file's. It does not apply to `scan` or `make`.",
        "lang": "The language of the messages. With one, the response also has its result in words. One of: en, ja.",
        "time": "Seconds for the problem; 60 by default, and 0 for no limit.",
        "nodes": "Nodes for the problem; 0 for no limit.",
        "threads": "The threads that search; by default one for each core.",
        "hash": "Megabytes of table.",
        "convention": "Which line is the solution. One of: modern, classical, game.",
        "length": "How hard to work for its length. One of: auto, exact, any.",
        "defender_hand": "What the defender holds. One of: auto, given, rest.",
        "checked_side_defends": "With two kings, let a side to move that is in check be the defender.",
        "ply": "Take the position after this many recorded moves.",
        "verify": "Have the independent checker walk the whole proof or disproof.",
        "notation": "How moves are written for people. One of: japanese, western, numeric, usi.",
    },
    "ScanSettings": {
        "depth": "List this many levels of variations under each missed mate.",
        "min_length": "Only the mates that are proved to take at least this many plies.",
        "max_length": "Only the mates that take at most this many plies.",
        "unique": "Only the mates with no second mate along the line.",
        "with_": "Only the works that are proved to have all of these themes. It does not apply to `solve`, `check` or `grade`.",
        "without": "Only the works that are proved to have none of these themes. It does not apply to `solve`, `check` or `grade`.",
        "lang": "The language of the messages. With one, the response also has its result in words. One of: en, ja.",
        "time": "Seconds for the problem; 60 by default, and 0 for no limit.",
        "nodes": "Nodes for the problem; 0 for no limit.",
        "threads": "The threads that search; by default one for each core.",
        "hash": "Megabytes of table.",
        "convention": "Which line is the solution. One of: modern, classical, game.",
        "length": "How hard to work for its length. One of: auto, exact, any.",
        "defender_hand": "What the defender holds. One of: auto, given, rest.",
        "checked_side_defends": "With two kings, let a side to move that is in check be the defender.",
        "ply": "Take the position after this many recorded moves.",
        "verify": "Have the independent checker walk the whole proof or disproof.",
        "notation": "How moves are written for people. One of: japanese, western, numeric, usi.",
    },
    "RepairSettings": {
        "undecided": "Also list the positions that a limit left undecided.",
        "keep": "The squares that must stay as they are.",
        "hands": "List every hand of up to so many pieces with which the diagram is sound. No solution is needed or kept.",
        "solution": "The composer's solution, in place of the file's. It does not apply to `scan` or `make`.",
        "stated": "The stated length, in place of the file's. It does not apply to `scan` or `make`.",
        "with_": "Only the works that are proved to have all of these themes. It does not apply to `solve`, `check` or `grade`.",
        "without": "Only the works that are proved to have none of these themes. It does not apply to `solve`, `check` or `grade`.",
        "lang": "The language of the messages. With one, the response also has its result in words. One of: en, ja.",
        "time": "Seconds for the problem; 60 by default, and 0 for no limit.",
        "nodes": "Nodes for the problem; 0 for no limit.",
        "threads": "The threads that search; by default one for each core.",
        "hash": "Megabytes of table.",
        "convention": "Which line is the solution. One of: modern, classical, game.",
        "length": "How hard to work for its length. One of: auto, exact, any.",
        "defender_hand": "What the defender holds. One of: auto, given, rest.",
        "checked_side_defends": "With two kings, let a side to move that is in check be the defender.",
        "ply": "Take the position after this many recorded moves.",
        "verify": "Have the independent checker walk the whole proof or disproof.",
        "notation": "How moves are written for people. One of: japanese, western, numeric, usi.",
    },
    "ExtendSettings": {
        "undecided": "Also list the positions that a limit left undecided.",
        "plies": "How many plies to add; 2 by default.",
        "solution": "The composer's solution, in place of the file's. It does not apply to `scan` or `make`.",
        "stated": "The stated length, in place of the file's. It does not apply to `scan` or `make`.",
        "with_": "Only the works that are proved to have all of these themes. It does not apply to `solve`, `check` or `grade`.",
        "without": "Only the works that are proved to have none of these themes. It does not apply to `solve`, `check` or `grade`.",
        "lang": "The language of the messages. With one, the response also has its result in words. One of: en, ja.",
        "time": "Seconds for the problem; 60 by default, and 0 for no limit.",
        "nodes": "Nodes for the problem; 0 for no limit.",
        "threads": "The threads that search; by default one for each core.",
        "hash": "Megabytes of table.",
        "convention": "Which line is the solution. One of: modern, classical, game.",
        "length": "How hard to work for its length. One of: auto, exact, any.",
        "defender_hand": "What the defender holds. One of: auto, given, rest.",
        "checked_side_defends": "With two kings, let a side to move that is in check be the defender.",
        "ply": "Take the position after this many recorded moves.",
        "verify": "Have the independent checker walk the whole proof or disproof.",
        "notation": "How moves are written for people. One of: japanese, western, numeric, usi.",
    },
    "FindSettings": {
        "plies": "Only the works of this many plies. It conflicts with `min_length` and `max_length`.",
        "min_length": "Only the works of at least this many plies.",
        "max_length": "Only the works of at most this many plies.",
        "full": "In each work that matches, also search for the themes that were not asked for.",
        "undecided": "In a list of works, also show those that a limit left undecided.",
        "solution": "The composer's solution, in place of the file's. It does not apply to `scan` or `make`.",
        "stated": "The stated length, in place of the file's. It does not apply to `scan` or `make`.",
        "with_": "Only the works that are proved to have all of these themes. It does not apply to `solve`, `check` or `grade`.",
        "without": "Only the works that are proved to have none of these themes. It does not apply to `solve`, `check` or `grade`.",
        "lang": "The language of the messages. With one, the response also has its result in words. One of: en, ja.",
        "time": "Seconds for the problem; 60 by default, and 0 for no limit.",
        "nodes": "Nodes for the problem; 0 for no limit.",
        "threads": "The threads that search; by default one for each core.",
        "hash": "Megabytes of table.",
        "convention": "Which line is the solution. One of: modern, classical, game.",
        "length": "How hard to work for its length. One of: auto, exact, any.",
        "defender_hand": "What the defender holds. One of: auto, given, rest.",
        "checked_side_defends": "With two kings, let a side to move that is in check be the defender.",
        "ply": "Take the position after this many recorded moves.",
        "verify": "Have the independent checker walk the whole proof or disproof.",
        "notation": "How moves are written for people. One of: japanese, western, numeric, usi.",
    },
    "MakeSettings": {
        "plies": "The length of each problem; 7 by default.",
        "count": "How many problems to make; 1 by default.",
        "seed": "On one thread, the same seed and settings give the same problems. By default it is random.",
        "pieces": "The most pieces on the board, with the king.",
        "frame": "The files and the ranks from the corner at 1a that the diagram and its solution keep to, as in `5x5`.",
        "with_": "Only the works that are proved to have all of these themes. It does not apply to `solve`, `check` or `grade`.",
        "without": "Only the works that are proved to have none of these themes. It does not apply to `solve`, `check` or `grade`.",
        "lang": "The language of the messages. With one, the response also has its result in words. One of: en, ja.",
        "time": "Seconds for the problem; 60 by default, and 0 for no limit.",
        "nodes": "Nodes for the problem; 0 for no limit.",
        "threads": "The threads that search; by default one for each core.",
        "hash": "Megabytes of table.",
        "convention": "Which line is the solution. One of: modern, classical, game.",
        "length": "How hard to work for its length. One of: auto, exact, any.",
        "defender_hand": "What the defender holds. One of: auto, given, rest.",
        "checked_side_defends": "With two kings, let a side to move that is in check be the defender.",
        "ply": "Take the position after this many recorded moves.",
        "verify": "Have the independent checker walk the whole proof or disproof.",
        "notation": "How moves are written for people. One of: japanese, western, numeric, usi.",
    },
    "SameSettings": {
        "time": "Seconds for solving each work that comes without a solution; 60 by default, and 0 for no limit.",
        "nodes": "Nodes for that; 100,000 by default, and 0 for no limit.",
        "threads": "The threads that search; by default one for each core.",
        "lang": "The language of the message and the errors. One of: en, ja.",
    },
    "ReadSettings": {
        "defender_hand": "What the defender holds. One of: auto, given, rest.",
        "lang": "The language of the notes and the errors. One of: en, ja.",
    },
}
