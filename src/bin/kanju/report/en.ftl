## Pieces and sides

color-black = Black
color-white = White
kind-pawn = pawn
kind-lance = lance
kind-knight = knight
kind-silver = silver
kind-bishop = bishop
kind-rook = rook
kind-gold = gold
kind-king = king
kind-tokin = tokin
kind-promoted-lance = promoted lance
kind-promoted-knight = promoted knight
kind-promoted-silver = promoted silver
kind-horse = horse
kind-dragon = dragon
pieces = { $count ->
        [1] 1 { $kind }
       *[other] { $count } { $kind }s
    }
piece-on = the { $side }'s { $kind } on { $square }
piece-of = the { $side }'s { $kind }
side-attacker = attacker
side-defender = defender
list-gap = {", "}
short-list-gap = {", "}
colon = :
label-gap = {": "}
set-off = - { $text }
clause-gap = {"; "}
sentence = { $text }.

## Solutions

note = Note: { $text }
note-moves-played = the position after { $plies ->
        [1] 1 move
       *[other] { $plies } moves
    } is taken
note-hand-completed = the defender held nothing, so it gets all the remaining pieces
note-pieces-missing = pieces are missing ({ $pieces })
note-broken-solution = the recorded solution breaks off at { $cause }
note-foul = the last move is a foul, and is left out
advice-moves-played = { $note } (--ply picks another)
advice-hand-completed = { $note } (see --defender-hand)
advice-pieces-missing = { $note }; --defender-hand rest gives them to the defender
mate = Mate in { $plies } ({ $details })
mate-bounded = Mate in { $plies } ({ $details })
mate-bare = Mate in { $least } to { $most }
mate-given = Mate in { $plies } by the recorded solution (length not proved: { $least } to { $most })
mate-unread = Mate in at most { $most }. A limit came before its line was read.
mate-already = The position is already mate.
no-mate = No mate.
undecided = Undecided within the limits.
length-proved = length proved
length-bounded = best found, length not proved: { $least } to { $most }
verified = verified
nothing-left = nothing left over
left-over = left over: { $pieces }
ending = mate in { $plies }, { $leftover }
ending-branch = { $count ->
        [0] mate in { $plies }
       *[other] mate in { $plies }, with pieces left over
    }
ending-bounded = not proved to be best play
ending-bare = one line of the proof, whose length tells nothing
ending-unfinished = it mates, but the line is still open
escapes-by = The defender escapes by
escapes = the king escapes by { $defence }
shorter-intention = A line of { $plies } plies leaves nothing over, and is probably the intention
expectation-met = As expected: { $expected }.
expectation-unmet = Not as expected: the table says { $expected }.
expectation-agrees = As expected, though the length is not proved: { $expected }.
expectation-open = Undecided whether it is as expected: { $expected }.
file-states = The file states { $plies }.
recorded-shorter = The recorded solution has { $plies } plies, but it is not proved that no defence outlasts it
confirmed = The last { $plies } of the recorded { $of } plies are proved
confirmed-open = { $proved }; the defence { $defence } at ply { $ply } is open.
departure = The recorded solution leaves best play at ply { $ply }: { $why }.
departure-no-check = it is no legal check or reply
departure-escapes = the defender escapes after it
departure-slower = another check mates sooner
departure-keeps-fewer = another check mates as soon and keeps more in hand
departure-shorter = another defence lasts longer
departure-leaves-more = another defence lasts as long and leaves less over
departure-futile = the block is futile
departure-stops-short = the record stops before the mate
effort = { $nodes } nodes in { $seconds } s

## Soundness

status-sound = Status: sound
status-unsound = Status: unsound
status-undecided = Status: undecided
left-open = { $status }, but still open: { $parts }
part-solution = the recorded solution, which is too long or too hard to check
part-variations = some variations
part-tries = some tries
part-pieces = whether some pieces are needless
faults = Faults
suspicions = Suspected, not proved
main-line = Main line
main-line-found = Main line, as Kanju finds it
main-line-provisional = Best line so far, not proved to be the main line
recorded-line = Recorded solution
blemishes = Tolerated
remarks = Blocks and routine defences
routine-title = Routine equal defences
open-checks = Open checks, the likeliest to mate first (an estimate)
open-defences = Open defences
refuted = Proved to be no cook
more-open = and { $count } more
no-cook-within = No fault found. { $count ->
        [0] There is no cook.
        [1] No cook within { $plies } plies; 1 check is open beyond that.
       *[other] No cook within { $plies } plies; { $count } checks are open beyond that.
    }
no-mate-within = no mate within { $plies } plies
likely-defence = { $defence } looks the best defence
twins = likewise { $moves }
move-at = { $mv } at ply { $ply }
leads-back = Leading back to the main line, and then mating by this cook: { $checks }
part-unnamed = all but the checks that were named
ply = Ply { $ply }
ply-number = { $ply }
finding = Ply { $ply }, { $kind }
suspected = suspected { $kind }
finding-futsumi = no mate (futsumi)
finding-hayazume = a shorter mate (hayazume)
finding-yozume = a cook (yozume)
finding-koma-amari = pieces left over (koma-amari)
finding-bad-solution = a faulty solution
finding-final-move = another last move
finding-dual = a dual
finding-detour = a detour
finding-hendou = an equal defence (hendou)
finding-henchou = a longer defence (henchou)
finding-mirror = the mirror image
detail-illegal = the move is illegal
detail-no-check = the move gives no check
detail-not-mate = it does not end in mate
detail-escapes = this defence escapes
detail-other-length = the mate takes { $length } plies, not the stated { $stated }
detail-move-order = the same moves in another order
detail-longer-defence = another defence then lasts longer
detail-cooked = this line has a cook at ply { $ply }, { $check }
detail-unclassified = it may yet prove to be tolerated
detail-unmeasured = by how much it lasts longer is open
term-aigoma = a block
term-chuai = away from the king
term-idoai = by a piece on the board
term-gentei-ai = the only piece that lasts
term-gentei-chuai = a block, away from the king, the only piece that lasts
futile-blocks = Futile blocks at ply { $plies }
futile-at = { $ply } ({ $blocks })
futile-drop = a drop on { $square }
sending-back = Blocks that only send the attacker back, taken as futile, at ply { $plies }
routine-defences = Routine equal defences at ply { $plies }

## The full report

variation-letters = abcdefghijklmnopqrstuvwxyz
variations = Variations
variation = variation
open-line = still open
cut-short = its own variations are still open
tries = Tries, the hardest to refute first
try = try
escape = the king escapes
only-escape = the only escape
rejoins = { $count ->
        [0] and so on, as in the main line
       *[other] and so on, as in the main line, with pieces left over
    }
any-block = any block on { $square }
other-block = any other block on { $square }
needless = Needless pieces
needless-none = None.
needless-none-yet = None found, but some are still open.
needless-piece = Without { $piece }, the main line stands with no new finding.
other-pieces = What the other pieces are for
without = Without { $piece }, { $effect }
effect-invalid = the position is invalid
effect-nomate = no mate
effect-shorter = a shorter mate
effect-other-line = another line
effect-cook = a cook at ply { $ply }
effect-blemish = { $kind } at ply { $ply }
effect-open = Without { $piece }, the outcome is still open
cooked-equal = an equal defence whose line has a cook

## Grading

grade-correct = Correct.
grade-partial = Right so far, but not yet mate.
grade-not-mate = Wrong: it is not yet mate.
grade-reply = { $verdict } The defender's best reply is { $reply }.
grade-undecided = Undecided: ply { $ply } could not be judged within the limits.
grade-open = Undecided: { $played } at ply { $ply } does not mate within { $plies } plies, but a longer mate is not ruled out.
grade-not-intended = So it is not the intended mate in { $plies }.
grade-likely-defence = The best defence looks to be { $defence } (an estimate).
sentence-gap = {" "}
grade-wrong = Wrong at ply { $ply }: { $why }.
grade-accepted = Ply { $ply }: { $played } is accepted as { $kind }.
mistake-illegal = { $played } is illegal
mistake-no-check = { $played } gives no check
mistake-escapes = after { $played } the defender escapes by { $reply }
mistake-slow-mate = from { $played } on, it is a needlessly slow mate in a variation; right is { $better }
mistake-repetition = { $played } repeats a position for the fourth time
mistake-not-longest-defence = { $played } is not the longest defence; right is { $better }

## Games

scan-headline = { $count ->
        [0] No missed mate
        [1] 1 missed mate
       *[other] { $count } missed mates
    } in { $plies ->
        [1] 1 move
       *[other] { $plies } moves
    }
scan-headline-open = { $count ->
        [0] No missed mate found
        [1] 1 missed mate found
       *[other] { $count } missed mates found
    }; { $open } undecided
scan-missed = Ply { $ply }, { $side } played { $played } and missed
scan-kept = Mates that were not let go, at ply { $plies }
scan-open = Undecided at ply { $plies }
scan-game = The game
scan-puzzle = { $source }, ply { $ply }, mate in { $plies }
scan-composed = { $count } problems from { $attacks } mating attacks
scan-not-composed = no sound problem was found for the attack at ply { $plies }

## A run

waiting = Kanju is waiting for USI commands. Type quit, then try kanju --help.
argument = argument { $number }
wrote = Wrote { $path }
not-written = nothing was written to { $path }, since there is no result to save
kept-old = the search was interrupted, so { $path } is left as it was
progress-logged = { $seconds } s: { $state }
progress-done = { $count } done
progress-nodes = { $nodes } nodes
progress-mate = mate in at most { $plies }
progress-settled = { $settled } of { $all } alternatives settled
progress-judged = { $settled } of { $all } positions judged
summary = { $count } problems in { $seconds } s: { $parts }
summary-games = { $count } games in { $seconds } s: { $parts }
tally-invalid = { $count } invalid
tally-failed = { $count } failed
tally-mate = { $count } mate
tally-nomate = { $count } no mate
tally-undecided = { $count } undecided
tally-sound = { $count } sound
tally-unsound = { $count } unsound
tally-positions = { $count } positions
tally-missed = { $count } missed
tally-unmet = { $count } not as expected
tally-puzzles = { $count } puzzles
tally-attacks = { $count } mating attacks
bench-row = { $name } { $verdict } { $seconds } s { $nodes } nodes { $speed } nodes/s
bench-total = total
bench-mate = mate
bench-nomate = no mate
index = Results

## Errors

io-not-found = no such file or folder
io-denied = permission denied
io-full = the disk is full
io-other = { $error }
error-open = cannot open it: { $error }
error-empty-folder = the folder holds no files
error-no-problem = it holds no problem
error-several = it holds more than one problem
error-already-mate = the position is already mate, so it is no problem to check
error-no-such-check = '{ $text }' is no other check on the main line; write PLY:MOVE, such as 3:G*2b
error-no-such-square = '{ $text }' is no square; write it as 2c or 23
error-no-solution = a repair keeps the solution, so give one whose moves are all legal
at-line = line { $line }: { $cause }
error-exists = { $path } exists; --force replaces it
error-is-input = { $path } is an input, and is never written over; choose another name
error-output-is-input = standard output goes to an input file; redirect it to another
error-same-path = --kif and --html both name { $path }
error-not-shift-jis = cannot write { $path }: Shift_JIS has no '{ $text }'; name it .kifu, which is UTF-8
error-request = { $text }
error-queue-full = the queue is full: at most { $most } requests may wait
error-folder = a batch needs a folder; cannot use { $path }: { $error }
error-write = cannot write { $path }: { $error }
error-set-up = cannot set up the search: { $error }
error-small-table = cannot allocate a table of { $wanted } MB; using { $granted } MB
error-search = internal error: the search failed; please report this position
error-checker = internal error: the checker rejected a proof; please report this position
usage-value = invalid value '{ $value }' for { $argument }
usage-unknown = unexpected argument '{ $argument }'
usage-missing = missing { $argument }
usage-other = cannot use { $argument } like this
usage-see-help = For more information, try --help.

## Help

help-usage = Usage
help-commands = Commands
help-arguments = Arguments
help-options = Options
help-default = default: { $value }
help-note = {" "}[{ $note }]
help-values = one of { $values }
help-exit-codes = Exit codes: 0 all decided, sound or right; 1 some undecided; 2 bad input; 3 unsound or wrong; 4 right but not yet mate; 5 a failure to write or to search; 6 a table's expect is not met.
about-kanju = A tsume shogi solver. With no command it is a USI engine, for a GUI to run.
about-solve = Solve problems
about-check = Check problems for cooks and other faults
about-repair = Find the changes of a piece that make a work sound with its solution
about-extend = Find the sound works that lead into a given one
about-same = Group the works that are the same
about-grade = Judge an answer, whole or partial
about-scan = Find the mates that were missed in games
about-serve = Answer JSON requests, one a line, on standard input
about-bench = Time the search on a fixed set of classical works
about-completions = Print a completion script for a shell
about-help = Print the help of a command
help-help = Print help
help-version = Print the version
help-subcommand = The command
help-lang = The language of all that is for people [default: from the locale]
help-shell = The shell
help-inputs = Files (SFEN lists, KIF, KI2, BOD, CSA, JKF; TSV, CSV or JSON Lines with a column sfen), folders, quoted SFEN, or - for standard input
help-kif = Write the result and its branches as KIF: to a .kif or .kifu file, or a folder for a batch
help-html = Write a page that steps through the result: to a file, or a folder for a batch
help-force = Let --kif and --html replace files
help-stated = The stated length in plies, in place of the file's
help-cooks = Which other mates count as cooks
help-first_cook = Stop at the first fault
help-full = Also list the variations, the tries and the needless pieces
help-only = Spend the whole limit on this check in place of that ply; may be repeated
help-manuscript = Print what is sent to a magazine
help-keep = The squares that must stay as they are, such as 2c,4a
help-undecided = Also list the positions that a limit left undecided
help-plies = How many plies to add, going on from the best of each step
help-compose = Make a sound problem of each mating attack
help-same_nodes = Nodes for solving each work that comes without a solution; 0 for no limit
help-depth = List this many levels of variations [default: 2 for --full, and for --kif and --html of a problem]
help-problem = A file with one problem, a quoted SFEN, or - for standard input
help-moves = The answer, both sides' moves, in any notation
help-whole = The answer is meant to be whole, so one that stops before mate is wrong
help-min_length = List puzzles: the mates that are proved to take at least this many plies
help-max_length = List puzzles: the mates that take at most this many plies
help-unique = List puzzles: the mates with no second mate along the line
help-time = Seconds for each problem; 0 for no limit [default: 60]
help-nodes = Nodes for each problem; 0 for no limit [default: 0; for scan with no --time, { $scan } a position]
help-threads = Threads in all [default: the cores available; for bench, 1]
help-hash = Megabytes of table in all
help-convention = Which line is the solution
help-length = How hard to work for its length
help-defender_hand = What the defender holds; auto gives the remaining pieces to a lone king that holds nothing
help-checked_side_defends = With two kings, let a side to move that is in check be the defender
help-ply = Take the position after this many recorded moves [default: a game's last, a problem's first]
help-verify = Have the independent checker walk the whole proof or disproof before a verdict is reported
help-notation = How to write moves [default: japanese in Japanese, otherwise western]
help-json = Print one JSON object a line

## The viewer and the page

view-first = To the start
view-back = Back
view-forward = Forward
view-last = To the end
view-board = Board
view-hand = {" "}In hand:
view-no-pieces = none
view-start = Starting position
view-empty = empty
view-more = Show all
view-take = Take this
view-show = Show on the board
view-rest = all the rest
page-tagline = Solve and check tsume shogi. Nothing leaves this browser.
page-other-language = 日本語
page-edit = Set up
page-result = Result
page-play = Solve it yourself
page-solve = Solve
page-check = Check
page-stop = Stop
page-full = Tries and needless pieces
page-seconds = Time limit
page-unlimited = none
page-second = s
page-searching = Searching…
page-attacker = Attacker
page-defender = Defender
page-move-tool = Move
page-erase-tool = Remove
page-rest = The defender holds all the remaining pieces
page-white-to-move = White is to move
page-add = Add
page-take = Take away
page-undo = Undo
page-redo = Redo
page-clear = Clear the board
page-example = Example
page-example-title = Shōgi Zukō no. 5, by Itō Kanju
page-save-kif = Save KIF
page-copy-sfen = Copy SFEN
page-save-svg = Save diagram
page-share = Copy link
page-copied = Copied.
page-copy-by-hand = Copy this:
page-play-help = Press a piece, or one in hand, and then its square. Every move must give check.
page-thinking = Kanju is thinking…
page-take-back = Take back
page-restart = Start again
page-newer = This link or saved work is from a newer Kanju.
page-not-saved = The browser could not store all of this, so a reload may lose some of it.
page-failed = The engine failed.
page-work = Work
page-shelf = Shelf
page-repair = Repair
page-extend = Extend
page-manuscript = Manuscript
page-longer = Search longer
page-stopping = Stopping…
page-stopped = The search ended early. This is what was found by then.
page-no-result = Solve finds the answer, and Check the cooks. Repair mends a cook, Extend puts two plies in front, and Manuscript writes the work up.
page-judged = positions judged
page-cooked = Longer works that are cooked
page-title = Title
page-composer = Composer
page-label-gap = {": "}
page-stated = Stated length
page-solution = Solution
page-comments = Comments
page-untitled = Untitled
page-solution-help = Type it in any notation and press Enter, or play it on the board.
page-take-line = Take Kanju's line
page-drop-move = Take back a move
page-drop-line = Clear the solution
page-ply = Position of the game after move
page-new = New work
page-keep-version = Keep this version
page-versions = Versions
page-delete = Delete
page-sure = Delete this work and its versions?
page-all = All works
page-more = Show more
page-find = Find by title or composer
page-empty-shelf = Works that you set up or open are kept here, in this browser.
page-open = Open
page-open-files = Open files
page-open-folder = Open a folder
page-opened = Opened.
page-shelved = Works put on the shelf:
page-paste = Paste, type or drop SFEN, KIF, CSA or a list of pieces
page-copy-text = Copy the text
page-print = Print
page-dismiss = Close
page-retry = Think longer
page-help = Help and keys
page-help-mouse = Drag a piece, or pick it and then a square. A piece from the palette replaces what is there. Drag one off the board to remove it. Press one twice to promote it or turn it round.
page-help-keys = Arrows: move over the board, or step through a line; Home and End go to its ends. Enter: press a square. P L N S G B R K: put a piece, with Shift for the defender. +: turn it. Delete: remove it. Escape: cancel. Ctrl+Z: undo. Ctrl+Y: redo.
board-not-in-check = The defender is to move, but is not in check.
board-two-pawns = The { $side } has two unpromoted pawns on file { $file }.
board-two-kings = The { $side } has two kings.
board-left-in-check = The { $side } is in check, but is not to move.
board-broken = The solution stops at ply { $ply }: { $cause }.
board-refused = { $count } could not be read. The first: { $cause }
board-too-many = Only the first { $most } problems of a file are opened.

## The manuscript

ms-title = Title: { $text }
ms-composer = Composer: { $text }
ms-lettered = { $letter } { $mv }
ms-solution = { $moves } (mate in { $plies }).
ms-or = {" or "}
ms-variation = If { $first }, { $moves } mate
ms-leftover = { $text }, with pieces left over
ms-rejoins = If { $first }, { $moves }, and so on as in the main line
ms-rejoins-at-once = { $first } leads into the main line
ms-open = { $first } is still open
ms-try = { $first }? { $moves } escapes
ms-any-distance = { $mv } at any distance
ms-omitted = Defences that are mated at once are left out
ms-needless = Needless: { $pieces }
ms-any-drop = At ply { $ply } the distance is free
ms-any-promotion = At ply { $ply } promotion is free
ms-final-move = { $moves } also mates on the last move

## Making works

change-add = Add { $new }
change-remove = Remove { $old }
change-move = Move { $old } to { $new }
change-promote = Make { $old } a { $new }
change-replace = Replace { $old } by { $new }
change-range = anywhere from { $first } to { $last }
change-squares = or on { $squares }
change-kinds = or a { $kinds } on { $square }
made-repair = { $count ->
        [1] 1 sound repair
       *[other] { $count } sound repairs
    }, in { $ideas ->
        [1] 1 idea
       *[other] { $ideas } ideas
    }.
made-repair-open = No sound repair was found within the limits.
made-repair-none = None of the changes that were tried makes it sound with this solution.
made-gain = The work is sound. { $count ->
        [1] 1 change removes
       *[other] { $count } changes remove
    } a blemish or a piece, in { $ideas ->
        [1] 1 idea
       *[other] { $ideas } ideas
    }.
made-gain-open = The work is sound. No change that removes a blemish or a piece was found within the limits.
made-gain-none = The work is sound. No change of one piece removes a blemish or a piece.
made-extend = { $count ->
        [1] 1 sound longer work
       *[other] { $count } sound longer works
    }, in { $ideas ->
        [1] 1 idea
       *[other] { $ideas } ideas
    }.
made-extend-open = No sound longer work was found within the limits.
made-extend-none = None of the longer works that were tried is sound.
made-unsound = The work is unsound, so no longer one can be sound. Repair it first.
made-given-undecided = Whether the work itself is sound is undecided.
made-counts = Of { $made } positions the line can be played on { $playable }: { $sound } sound, { $faulty } faulty, { $passed ->
        [0] {""}
       *[other] { $passed } no gain,{" "}
    }{ $undecided } undecided.
made-faults = Faults of the work
made-repairs = Changes, the best first
made-longer = Longer works, the best first
made-cooked = Longer works that are cooked
made-undecided = Undecided
made-more = and { $count } more
made-blemishes = new: { $findings }
made-mended = gone: { $findings }
made-fault = but { $findings }
made-finding = { $kind } at ply { $ply }, { $moves }
made-length = mate in { $plies }
made-sacrifices = { $count ->
        [1] a sacrifice
       *[other] { $count } sacrifices
    }
made-captures = { $count ->
        [1] a capture
       *[other] { $count } captures
    }
made-tries = { $count ->
        [1] a tempting try
       *[other] { $count } tempting tries
    }
made-alike = { $count } more like it
made-found = Sound: { $what } | { $sfen }
same-position = The same work
same-solution = The same solution
same-ending = The first is the ending of the others
same-side = the other side attacks
same-mirror = mirrored
same-shift = shifted
same-defender-hand = another hand for the defender
same-after = after ply { $plies }
same-work = { $names } ({ $how })
same-summary = { $count } works, { $groups } groups{ $unsolved ->
        [0] {""}
       *[other] ; { $unsolved } without a proved solution were compared by their diagram alone
    }.
