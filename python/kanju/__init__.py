"""Kanju solves tsume shogi, checks whether a problem is sound, and helps to make one.

>>> import kanju
>>> answer = kanju.solve("3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p 1")
>>> answer.verdict, answer.length, answer.line[0]
('mate', 3, '1f5b+')

`kanju.results` has the classes of the results, and `kanju.settings` the types of the keyword arguments.
"""

from . import results, settings
from ._commands import (
    Problem,
    Problems,
    check,
    check_many,
    extend,
    extend_many,
    find,
    find_many,
    grade,
    make,
    read,
    repair,
    repair_many,
    same,
    scan,
    scan_many,
    solve,
    solve_many,
)
from ._native import VERSION
from ._objects import Result

__version__ = VERSION
__all__ = [
    "Problem",
    "Problems",
    "Result",
    "check",
    "check_many",
    "extend",
    "extend_many",
    "find",
    "find_many",
    "grade",
    "make",
    "read",
    "repair",
    "repair_many",
    "results",
    "same",
    "scan",
    "scan_many",
    "settings",
    "solve",
    "solve_many",
]
