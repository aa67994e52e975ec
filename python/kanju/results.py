"""The results, with the fields of the JSON. python/generate.py makes this file from the schema."""

from __future__ import annotations

from typing import ClassVar, Literal

from ._objects import Diagram, EmptyResult, ListResult, Object, Result

Verdict = Literal["mate", "nomate", "not-within", "unknown", "invalid"]
Extent = Literal["unfinished", "bare", "bounded", "best"]
Limit = Literal["time", "nodes", "cancelled", "depth", "unverified"]
Status = Literal["sound", "unsound", "undecided"]
Part = Literal["solution", "unnamed", "variations", "tries", "pieces"]
Mark = Literal["correct", "partial", "wrong", "undecided", "invalid"]
Mistake = Literal[
    "illegal", "no-check", "escapes", "not-longest-defence", "slow-mate", "repetition", "not-mate"
]
Obstacle = Literal["stated-length", "ends-with-defence", "spare-in-hand"]
DepartureReason = Literal[
    "no-check", "escapes", "slower", "keeps-fewer", "shorter", "leaves-more", "futile", "stops-short"
]
FindingKind = Literal[
    "futsumi",
    "hayazume",
    "yozume",
    "koma-amari",
    "bad-solution",
    "final-move",
    "dual",
    "detour",
    "hendou",
    "henchou",
    "mirror",
]
Term = Literal["aigoma", "chuai", "idoai", "gentei-ai", "mudaai", "genkei-fukki"]
Theme = Literal[
    "sacrifice",
    "capture",
    "narazu",
    "attacker-narazu",
    "defender-narazu",
    "uchifuzume",
    "aigoma",
    "chuai",
    "idoai",
    "gentei-ai",
    "double-check",
    "discovered-check",
    "jamagoma",
    "gentei-uchi",
    "switchback",
    "seiryo",
    "miyako",
    "smoke",
    "bare-king",
    "undefended",
    "two-kings",
]
Effect = Literal["invalid", "nomate", "shorter", "other-line", "cook", "blemish", "needless", "open"]
Likeness = Literal["position", "solution", "ending"]
Relation = Literal["same-move", "twin", "leads-back"]
ChangeKind = Literal["remove", "move", "promote", "replace", "add", "hand", "shift"]
Difference = Literal["side", "mirror", "shift", "defender-hand"]


class Record(Diagram):
    """A problem or a game as its file gives it. Nothing in it is checked by a search."""

    source: str
    """Where it came from."""
    id: str | int | None
    """What its table calls it."""
    sfen: str | None
    """The diagram, or the last position of a game."""
    moves: list[str]
    """The moves of a game that lead to `sfen`."""
    solution: list[str]
    """The recorded solution, as far as it is legal."""
    stated: int | None
    """The stated length."""
    title: str | None
    """The title that the file gives."""
    composer: str | None
    """The composer that the file gives."""
    expect: str | None
    """The answer that its table expects."""
    headers: dict[str, str]
    """All its headers, under the names that KIF uses."""
    notes: list[str]
    """Remarks for people."""
    text: str | None
    """The whole of it as a text that every command reads as this work. It is a KIF, or a link where a KIF
    cannot say as much."""
    error: str | None
    """Why it cannot be used."""


class Departure(Object):
    """The first move of a recorded solution that is not best play."""

    ply: int
    """Its ply."""
    reason: DepartureReason
    """What is wrong with it."""


class Confirmed(Object):
    """How far a recorded solution is proved."""

    _nested: ClassVar = {"open": "MoveAtPly"}
    plies: int
    """So many plies at its end are proved."""
    of: int
    """Its plies in all."""
    open: MoveAtPly | None
    """The defence before those that looks hardest to mate."""


class Variation(Object):
    """Another defence, and the mate that follows it."""

    _nested: ClassVar = {"variations": "Variation"}
    ply: int
    """The ply of the defence."""
    move: str
    """The defence."""
    line: list[str]
    """The defence and what follows."""
    length: int | None
    """The plies from the start of the problem to the mate."""
    leftover: str | None
    """The attacker's hand at mate, in SFEN letters."""
    extent: Extent | None
    """How much is proved about the line."""
    open: bool
    """Whether a limit left it, or one of its own variations, unproved."""
    variations: list[Variation]
    """The defences that branch from it."""


class WrittenLines(Object):
    """The moves of the fields with these names."""

    _nested: ClassVar = {"findings": "WrittenFinding", "suspicions": "WrittenFinding"}
    line: list[str] | None
    """For `solve`, `check` and `find`."""
    findings: list[WrittenFinding] | None
    """For `check`."""
    suspicions: list[WrittenFinding] | None
    """For `check`."""
    themes: list[str] | None
    """For `check` and `find`: each theme that is proved, with its plies."""


class Finding(Object):
    """Something that a composer should know."""

    _nested: ClassVar = {"under": "Under", "wrong": "WrongMove"}
    kind: FindingKind
    """What it is."""
    ply: int
    """The ply of the main line that it concerns."""
    move: str | None
    """The first move of `line`."""
    line: list[str]
    """What is played in place of that ply."""
    extent: Extent | None
    """How much is proved about that line, if it mates."""
    unsound: bool
    """Whether it proves the work unsound."""
    note: str
    """What more there is to say, in English. It may be empty."""
    under: Under | None
    """For a cook that is the same fault as another finding, which one."""
    wrong: WrongMove | None
    """Only for a recorded solution that is no mate: its first move that is proved to be wrong."""


class Open(Object):
    """A move on the main line that is neither proved nor refuted."""

    ply: int
    """The ply that it replaces."""
    move: str
    """A check or a defence."""
    at_least: int | None
    """For a check, no mate by it ends before this ply."""
    defence: str | None
    """For a check, an estimate of the best reply."""


class Block(Object):
    """A block, and what it is called."""

    ply: int
    """The ply at which it is played, or could be."""
    move: str
    """The block."""
    terms: list[Term]
    """The terms that apply."""


class Occurrence(Object):
    """A theme, and where on the line it is."""

    theme: Theme
    """The theme."""
    plies: list[int]
    """Its plies, from 1. A theme of the diagram has none."""


class MoveAtPly(Object):
    """A move in place of a ply of the main line."""

    ply: int
    """The ply."""
    move: str
    """The move."""


class Try(Object):
    """Another check on the main line, which is not known to mate."""

    ply: int
    """The ply that it replaces."""
    move: str
    """The check."""
    refutation: str | None
    """The first of `refutations`."""
    line: list[str]
    """The check, that refutation, and the longest chase from there."""
    refutations: list[str]
    """Every defence that is proved to refute it."""
    unique: bool | None
    """Whether there is only one, if that is proved."""
    difficulty: int
    """The positions in which the defender must then find an escape, up to 500."""
    open: bool
    """Whether no refutation is proved yet."""


class Piece(Object):
    """What happens without one piece."""

    _nested: ClassVar = {"finding": "Finding"}
    square: str
    """Where it stands."""
    effect: Effect
    """What becomes of the problem."""
    ply: int
    """The ply from which `line` is played."""
    line: list[str]
    """The line that shows it. It may be empty."""
    finding: Finding | None
    """Only for a blemish: which."""


class WrittenGrade(Object):
    """The moves of a grade."""

    moves: list[str]
    """The answer."""
    reply: str | None
    """The refutation, or the best reply."""
    escape: list[str]
    """The line by which the king escapes."""
    better: list[str]
    """The right line."""
    remarks: list[str]
    """A sentence for each accepted departure from the main line."""


class Position(Diagram):
    """One position of a game. A game that cannot be scanned gets one with an `error` and no other
    values."""

    _nested: ClassVar = {"variations": "Variation", "themes": "Occurrence", "open_themes": "Occurrence"}
    source: str
    """Where the game came from."""
    ply: int | None
    """The ply to be played."""
    sfen: str | None
    """The position."""
    verdict: Verdict
    """Mate or not."""
    length: int | None
    """The plies of `line`, if it reaches mate."""
    line: list[str]
    """The mating line."""
    proved: bool
    """Whether the length is proved."""
    extent: Extent | None
    """How much is proved about `line`."""
    played: str | None
    """The move that was played, unless the record ends here."""
    missed: bool | None
    """Whether that move let a mate go, if this is decided."""
    verified: bool
    """Whether the independent checker confirmed the verdict."""
    variations: list[Variation] | None
    """Only if they were asked for, and there are any: the other defences."""
    themes: list[Occurrence] | None
    """The themes that are proved, each with its plies."""
    open_themes: list[Occurrence] | None
    """Those that are neither proved nor ruled out, each with the plies in question. Without a line they
    have none."""
    error: str | None
    """Why the game was not scanned."""
    message: str | None
    """Only if a language was named: the error again."""


class Work(Diagram):
    """A work that was made."""

    _nested: ClassVar = {
        "changes": "Change",
        "findings": "Finding",
        "mended": "Finding",
        "themes": "Occurrence",
        "open_themes": "Occurrence",
    }
    source: str
    """Where the given work or the game came from."""
    ply: int | None
    """Only for `scan`: where the attack had its longest mate."""
    sfen: str
    """Its diagram."""
    line: list[str]
    """Its solution."""
    length: int
    """The plies of that."""
    status: Status
    """What `check` would say."""
    changes: list[Change]
    """The pieces that were changed."""
    new_plies: int
    """How many plies at the start of `line` are new."""
    findings: list[Finding]
    """The new blemishes that were seen, or the cook."""
    mended: list[Finding]
    """The blemishes of the given work that are gone."""
    sacrifices: int
    """The checks that give up a piece and take none: in the new plies, or for `scan` and `make` in the
    whole line."""
    captures: int
    """The checks that take a piece."""
    tries: int
    """The tempting tries."""
    score: int | None
    """The sum of its features, each times its weight. More is better. The weights may change in any
    release."""
    features: dict[str, int] | None
    """How many times it has each feature. These too may change in any release."""
    themes: list[Occurrence] | None
    """The themes that are proved, each with its plies."""
    open_themes: list[Occurrence] | None
    """Those that are neither proved nor ruled out, each with the plies in question. Without a line they
    have none."""
    nodes: int
    """The positions that it visited."""
    seconds: float
    """Its time."""
    row: int | None
    """The idea that a sound work belongs to, from 1."""
    undecided: int | None
    """How many positions were left undecided."""
    verified: bool | None
    """Whether the independent checker confirmed the mates."""
    error: str | None
    """Always `None`."""


class Counts(Object):
    """What became of the changed positions."""

    made: int
    """The legal positions that were made."""
    playable: int
    """Those on which the line can be played, and leaves nothing over. The rest are counted among these."""
    sound: int
    """Those that are proved sound."""
    faulty: int
    """Those that are proved faulty."""
    passed_over: int
    """Those that would gain nothing if they were sound."""
    undecided: int
    """Those that a limit left open."""


class Group(Object):
    """Works that are the same."""

    _nested: ClassVar = {"works": "Member"}
    kind: Likeness
    """What they have in common."""
    works: list[Member]
    """The works."""


class LeftOut(Object):
    """An input that could not be compared."""

    source: str
    """Where it came from."""
    id: str | int | None
    """What its table calls it."""
    error: str
    """The cause."""


class WrittenFinding(Object):
    """A finding for people."""

    kind: str
    """Its ply and its kind."""
    line: list[str]
    """Its moves."""
    note: str
    """What is said after them."""


class Under(Object):
    """The finding that a cook belongs to."""

    finding: int
    """Its index in `findings`."""
    relation: Relation
    """How they belong together."""


class WrongMove(Object):
    """The first move of a recorded solution that is proved to be wrong."""

    ply: int
    """Its ply in that solution, from 1."""
    move: str | None
    """The move, unless it was written in a way that fits no legal one."""
    escape: str | None
    """If it is a check that lets the mate go, a defence that escapes."""


class Change(Object):
    """A change of one piece, of the hand, or of where the diagram stands."""

    kind: ChangeKind
    """What happens."""
    from_: str | None
    """The square of the piece that goes."""
    old: str | None
    """That piece, in SFEN letters."""
    to: str | None
    """The square of the piece that comes."""
    new: str | None
    """That piece, in SFEN letters."""


class Member(Diagram):
    """One work of a group."""

    source: str
    """Where it came from."""
    id: str | int | None
    """What its table calls it."""
    title: str | None
    """The title that the file gives."""
    composer: str | None
    """The composer that the file gives."""
    sfen: str
    """Its diagram."""
    ply: int
    """How far into its solution it has the ending, and otherwise 0."""
    differences: list[Difference]
    """How it differs from the first work."""


class SolveResult(Result):
    """The verdict and the main line."""

    _nested: ClassVar = {
        "departure": "Departure",
        "confirmed": "Confirmed",
        "variations": "Variation",
        "written": "WrittenLines",
    }
    source: str
    """Where the problem came from."""
    sfen: str | None
    """The position as it was solved."""
    verdict: Verdict
    """Mate or not."""
    length: int | None
    """The plies of `line`, if it reaches mate."""
    line: list[str]
    """The mating line."""
    proved: bool
    """Whether the length is proved."""
    extent: Extent | None
    """How much is proved about `line`."""
    at_least: int | None
    """It is proved that no mate is shorter."""
    at_most: int | None
    """It is proved that no defence lasts longer."""
    leftover: str | None
    """The attacker's hand at mate, in SFEN letters."""
    shorter: list[str]
    """If pieces are left over, a line two plies shorter that leaves none."""
    departure: Departure | None
    """Where the recorded solution leaves best play."""
    limit: Limit | None
    """Why the verdict is unknown."""
    verified: bool
    """Whether the independent checker confirmed the verdict."""
    title: str | None
    """The title that the file gives."""
    composer: str | None
    """The composer that the file gives."""
    stated: int | None
    """The stated length."""
    recorded: list[str]
    """The recorded solution."""
    notes: list[str]
    """Remarks for people."""
    nodes: int
    """The positions that it visited."""
    seconds: float
    """Its time."""
    confirmed: Confirmed | None
    """Only with a recorded solution and no verdict: how far that is proved."""
    expect: str | None
    """As the table has it."""
    met: bool | None
    """Whether the result is that, if this is proved."""
    variations: list[Variation] | None
    """Only if they were asked for: the other defences."""
    error: str | None
    """Why there is no result."""
    message: str | None
    """Only if a language was named: the result or the error, as a sentence."""
    written: WrittenLines | None
    """Only if a language was named: the moves as people write them."""


class CheckResult(Result):
    """Whether a problem is sound."""

    _nested: ClassVar = {
        "departure": "Departure",
        "confirmed": "Confirmed",
        "variations": "Variation",
        "written": "WrittenLines",
        "findings": "Finding",
        "suspicions": "Finding",
        "open": "Open",
        "blocks": "Block",
        "themes": "Occurrence",
        "open_themes": "Occurrence",
        "refuted": "MoveAtPly",
        "tries": "Try",
        "pieces": "Piece",
    }
    source: str
    """Where the problem came from."""
    sfen: str | None
    """The position as it was solved."""
    verdict: Verdict
    """Mate or not."""
    length: int | None
    """The plies of `line`, if it reaches mate."""
    line: list[str]
    """The mating line."""
    proved: bool
    """Whether the length is proved."""
    extent: Extent | None
    """How much is proved about `line`."""
    at_least: int | None
    """It is proved that no mate is shorter."""
    at_most: int | None
    """It is proved that no defence lasts longer."""
    leftover: str | None
    """The attacker's hand at mate, in SFEN letters."""
    shorter: list[str]
    """If pieces are left over, a line two plies shorter that leaves none."""
    departure: Departure | None
    """Where the recorded solution leaves best play."""
    limit: Limit | None
    """Why the verdict is unknown."""
    verified: bool
    """Whether the independent checker confirmed the verdict."""
    title: str | None
    """The title that the file gives."""
    composer: str | None
    """The composer that the file gives."""
    stated: int | None
    """The stated length."""
    recorded: list[str]
    """The recorded solution."""
    notes: list[str]
    """Remarks for people."""
    nodes: int
    """The positions that it visited."""
    seconds: float
    """Its time."""
    confirmed: Confirmed | None
    """Only with a recorded solution and no verdict: how far that is proved."""
    expect: str | None
    """As the table has it."""
    met: bool | None
    """Whether the result is that, if this is proved."""
    variations: list[Variation] | None
    """Only if they were asked for: the other defences."""
    error: str | None
    """Why there is no result."""
    message: str | None
    """Only if a language was named: the result or the error, as a sentence."""
    written: WrittenLines | None
    """Only if a language was named: the moves as people write them."""
    status: Status | None
    """Sound or not, unless there is an error."""
    findings: list[Finding]
    """What is proved."""
    suspicions: list[Finding]
    """What was seen but is not proved."""
    open: list[Open]
    """The alternatives that are not settled: first the checks, the likeliest to mate first."""
    no_cook_within: int | None
    """If the status is undecided, there is no cook within so many plies from the start."""
    blocks: list[Block]
    """The blocks on the main line, and the futile ones that it passes over."""
    themes: list[Occurrence]
    """The themes that are proved, each with its plies."""
    open_themes: list[Occurrence]
    """Those that are neither proved nor ruled out, each with the plies in question. Without a line they
    have none."""
    left_open: list[Part]
    """What else a limit left open."""
    refuted: list[MoveAtPly] | None
    """Only with `only`: the named checks that are no cook."""
    manuscript: list[str] | None
    """Only with `manuscript`: its paragraphs."""
    tries: list[Try] | None
    """The other checks on the main line, the hardest to refute first."""
    needless: list[str] | None
    """The squares of the needless pieces."""
    pieces: list[Piece] | None
    """What each piece is needed for."""


class GradeResult(Result):
    """The judgement of an answer."""

    _nested: ClassVar = {"open": "Open", "remarks": "Finding", "written": "WrittenGrade"}
    source: str
    """Where the problem came from."""
    sfen: str | None
    """The position."""
    result: Mark
    """Right or wrong."""
    ply: int | None
    """The first ply that is wrong or undecided."""
    reason: Mistake | None
    """What is wrong with it."""
    message: str
    """The judgement as a sentence."""
    moves: list[str]
    """The answer as it was read."""
    reply: str | None
    """The defence that refutes the move, or the best reply to a partial answer."""
    escape: list[str]
    """After a check that does not mate, the line by which the king escapes, from `reply` on."""
    open: Open | None
    """For a check that could not be judged, how far it is refuted."""
    better: list[str]
    """After a wrong defence or a slow mate, the right line from `ply` on."""
    remarks: list[Finding]
    """The accepted departures from the main line."""
    proved: bool
    """Whether the result is decided, and the replies that Kanju chose are proved to be the best."""
    verified: bool
    """Whether the independent checker confirmed what the result rests on."""
    nodes: int
    """The positions that it visited."""
    seconds: float
    """Its time."""
    error: str | None
    """Why there is no result."""
    written: WrittenGrade | None
    """Only if a language was named: the moves as people write them."""


class FindResult(Result):
    """Whether a work has the length and the themes that are wanted."""

    _nested: ClassVar = {"themes": "Occurrence", "open_themes": "Occurrence", "written": "WrittenLines"}
    source: str
    """Where the work came from."""
    sfen: str | None
    """Its diagram."""
    matches: bool | None
    """Whether it has them, if that is proved."""
    length: int | None
    """The plies of `line`, if there is one."""
    line: list[str]
    """The line that the themes were read from. It is empty if that was not needed, or is not proved."""
    is_recorded: bool
    """Whether that is the recorded solution, which is not checked."""
    themes: list[Occurrence]
    """The themes that are proved, each with its plies."""
    open_themes: list[Occurrence]
    """Those that are neither proved nor ruled out, each with the plies in question. Without a line they
    have none."""
    title: str | None
    """The title that the file gives."""
    composer: str | None
    """The composer that the file gives."""
    notes: list[str]
    """Remarks for people."""
    nodes: int
    """The positions that it visited."""
    seconds: float
    """Its time."""
    error: str | None
    """Why there is no result."""
    message: str | None
    """Only if a language was named: the result or the error, as a sentence."""
    written: WrittenLines | None
    """Only if a language was named: the moves and the themes as people write them."""


class Refusal(EmptyResult):
    """What is no request at all gets only an error."""

    error: str
    """The cause."""


class ScanResult(ListResult[Position]):
    """The mates in a game."""

    _nested: ClassVar = {"positions": "Position", "written": "WrittenLines"}
    _list = "positions"
    positions: list[Position]
    """Each position that has a mate or is left undecided, or else the puzzles that were asked for."""
    message: str | None
    """Only if a language was named: the result as a sentence."""
    written: WrittenLines | None
    """Only if a language was named, and then empty."""


class ComposedResult(ListResult[Work]):
    """The problems that were made of a game."""

    _nested: ClassVar = {"positions": "Work", "written": "WrittenLines"}
    _list = "positions"
    positions: list[Work]
    """One for each mating attack that gave one."""
    message: str | None
    """Only if a language was named: the result as a sentence."""
    written: WrittenLines | None
    """Only if a language was named, and then empty."""


class MadeResult(ListResult[Work]):
    """All that `repair` or `extend` found."""

    _nested: ClassVar = {"results": "Work", "counts": "Counts", "written": "WrittenLines"}
    _list = "results"
    results: list[Work]
    """The sound works in their order, then the cooked ones, and the undecided ones if they were asked
    for."""
    given: Status
    """The status of the given work."""
    obstacle: Obstacle | None
    """Only if no change of a piece on the board mends it: why."""
    counts: Counts
    """What became of the positions that were made."""
    error: str | None
    """Always `None`."""
    nodes: int
    """The positions that it visited."""
    seconds: float
    """Its time."""
    message: str | None
    """Only if a language was named: the result as a sentence."""
    written: WrittenLines | None
    """Only if a language was named, and then empty."""


class ProblemSetResult(ListResult[Work]):
    """The problems of `make`."""

    _nested: ClassVar = {"results": "Work", "written": "WrittenLines"}
    _list = "results"
    results: list[Work]
    """The best first."""
    wanted: int
    """How many were asked for. There are fewer if a limit came first."""
    seed: int
    """The seed that they come from."""
    error: str | None
    """Always `None`."""
    nodes: int
    """The positions that it visited."""
    seconds: float
    """Its time."""
    message: str | None
    """Only if a language was named: the result as a sentence."""
    written: WrittenLines | None
    """Only if a language was named and there is a problem, and then empty."""


class SameResult(ListResult[Group]):
    """What a comparison of works found."""

    _nested: ClassVar = {"groups": "Group", "left_out": "LeftOut"}
    _list = "groups"
    groups: list[Group]
    """The works that are alike."""
    compared: int
    """How many works were compared."""
    unsolved: int
    """How many of those have no proved solution, and were compared by their diagram alone."""
    left_out: list[LeftOut]
    """The inputs that could not be compared."""
    message: str
    """The result as a sentence."""
