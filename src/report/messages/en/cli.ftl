## A run

waiting = Kanju is waiting for USI commands. Type quit, then try kanju --help.
argument = argument { $number }
wrote = Wrote { $path }
not-written = nothing was written to { $path }, since there is no result to save
kept-old = the search was interrupted, so { $path } is left as it was
kept-old-beside = the search was interrupted, so { $path } is left as it was, and the results go to { $other }
removed-old = removed { $path }, which an earlier run wrote
old-file-stays = { $path } is no result of this run, and is left as it was
progress-logged = { $seconds } s: { $state }
progress-done = { $count } done
progress-nodes = { $nodes } nodes
progress-mate = mate in at most { $plies }
progress-settled = { $settled } of { $all } alternatives settled
progress-judged = { $settled } of { $all } positions judged
summary = { $count } { $count ->
        [one] problem
       *[other] problems
    } in { $seconds } s: { $parts }
interrupted = The run was interrupted, so some inputs may have been cut short or not read.
summary-games = { $count } games in { $seconds } s: { $parts }
tally-invalid = { $count } invalid
tally-failed = { $count } failed
tally-mate = { $count } mate
tally-nomate = { $count } no mate
tally-not-within = { $count } with no mate that short
tally-undecided = { $count } undecided
tally-sound = { $count } sound
tally-unsound = { $count } unsound
tally-positions = { $count } positions
tally-missed = { $count } missed
tally-unmet = { $count } not as expected
tally-puzzles = { $count } { $count ->
        [one] puzzle
       *[other] puzzles
    }
tally-attacks = { $count } mating { $count ->
        [one] attack
       *[other] attacks
    }
bench-row = { $name } { $verdict } { $seconds } s { $nodes } nodes { $speed } nodes/s
bench-total = total
bench-mate = mate
bench-nomate = no mate
index = Results

## Errors of files and flags

io-not-found = no such file or folder
io-denied = permission denied
io-full = the disk is full
io-other = { $error }
error-open = cannot open it: { $error }
error-empty-folder = the folder holds no files
error-exists = { $path } exists; --force replaces it
error-is-input = { $path } is an input, and is never written over; choose another name
error-output-is-input = standard output goes to an input file; redirect it to another
error-is-folder = { $path } is a folder; --output needs the name of a file
error-same-path = two of --kif, --html and --output name { $path }
error-not-shift-jis = cannot write { $path }: Shift_JIS has no '{ $text }'; name it .kifu, which is UTF-8
error-queue-full = the queue is full: at most { $most } requests may wait
error-folder = a batch needs a folder; cannot use { $path }: { $error }
error-write = cannot write { $path }: { $error }
usage-value = invalid value '{ $value }' for { $argument }
usage-zero = { $argument } must be at least 1
usage-wide-digits = invalid value '{ $value }' for { $argument }: type the digits in half width
usage-twice = { $argument } is given twice
usage-conflict = { $argument } cannot be used with { $other }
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
help-output = Write the text or the JSON to this file in place of standard output
help-force = Replace the files that are there
help-stated = The stated length in plies, in place of the file's
help-cooks = Which other mates count as cooks
help-first_cook = Stop at the first fault
help-full = Also list the variations, the tries and the needless pieces
help-only = Spend the whole limit on this check in place of that ply; may be repeated
help-manuscript = Print what is sent to a magazine
help-sender = Print the manuscript, with this address and name
help-section = Print the manuscript, for this section of the magazine
help-aim = Print the manuscript, with this aim in place of the diagram's comment
help-hands = List every hand of up to N pieces with which the diagram is sound; no solution is needed
help-keep = The squares that must stay as they are, such as 2c,4a
help-undecided = Also list the positions that a limit left undecided
help-plies = How many plies to add, an even number, going on from the best of each step
help-compose = Make a sound problem of each mating attack
help-same_nodes = Nodes for solving each work that comes without a solution; 0 for no limit
help-depth = List this many levels of variations [default: 2 for --full, and for --kif and --html of a problem]
help-problem = A file with one problem, a quoted SFEN, or - for standard input
help-moves = The answer, both sides' moves, in any notation
help-whole = The answer is meant to be whole, so one that stops before mate is wrong
help-min_length = List puzzles: the mates that are proved to take at least this many plies
help-max_length = Only the mates that take at most this many plies. scan lists them as puzzles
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

## The Python module.

python-wrong-type = this { $name } gives no problem; a problem is a text, a file, a row of a table, a board or a work
python-file-name = a string is the problem itself; for a file or a folder, give pathlib.Path("{ $name }")
