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
aside = { $text } ({ $remark })
diagram-piece-box = Out of play: { $pieces }
diagram-defender-first = The side to move is in check, and defends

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
note-checked-side-mated = { $side } is in check, and is mated against any defence
note-checked-side-already = { $side } is already mated
note-checked-side-open = { $side } is in check, and may be mated
advice-moves-played = { $note } (--ply picks another)
advice-hand-completed = { $note } (see --defender-hand)
advice-pieces-missing = { $note }; --defender-hand rest gives them to the defender
advice-checked-side = { $note }; --checked-side-defends solves that
mate = Mate in { $plies } ({ $details })
mate-bounded = Mate in { $plies } ({ $details })
mate-bare = Mate in { $least } to { $most }
mate-given = Mate in { $plies } by the recorded solution (length not proved: { $least } to { $most })
mate-unread = Mate in at most { $most }. A limit came before its line was read.
mate-already = The position is already mate.
no-mate = No mate.
not-within = No mate within the length asked for. If there is one, its length is at least { $least }.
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
left-open = { $status }; still open: { $parts }
part-solution = the recorded solution, which is too long or too hard to check
part-variations = some variations
part-tries = how the king escapes some tries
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
other-twins = other mates begin with { $moves }
move-at = { $mv } at ply { $ply }
leads-back = Leading back to the main line, and then mating by this cook or its like: { $checks }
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
detail-at = at ply { $ply }, { $detail }
detail-lets-escape = after { $check } at ply { $ply } the king escapes by { $defence }
detail-other-length = the mate takes { $length } plies, not the stated { $stated }
detail-within = it takes at most { $plies } plies
detail-leftover = left in hand: { $pieces }
detail-move-order = the same moves in another order (tejun-zengo)
detail-longer-defence = another defence then lasts longer
detail-cooked = this line has a cook at ply { $ply }: { $check }
detail-unclassified = it mates, but may yet prove to be tolerated
detail-unmeasured = it lasts longer, but by how much is open
term-aigoma = a block
term-chuai = away from the king
term-idoai = by a piece on the board
term-gentei-ai = the only piece that lasts
term-gentei-chuai = a block, away from the king, the only piece that lasts
futile-blocks = Futile blocks at ply { $plies }
futile-at = { $ply } ({ $blocks })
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
any-drop = any drop on { $square }
other-drop = any other drop on { $square }
or-farther = { $mv } or farther
needless = Needless pieces
needless-none = None.
needless-none-yet = None found, but some are still open.
needless-piece = Without { $piece }, the main line stands with no new finding.
other-pieces = What the other pieces are for
without = Without { $piece }, { $effect }
effect-invalid = the position is invalid
effect-nomate = no mate
effect-shorter = a shorter mate
effect-other-line = { $ply ->
        [1] another line
       *[other] another line from ply { $ply }
    }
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
mistake-escapes = after { $played } the defender escapes by { $escape }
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
scan-composed = { $count } { $count ->
        [one] problem
       *[other] problems
    } from { $attacks } mating { $attacks ->
        [one] attack
       *[other] attacks
    }
scan-not-composed = no sound problem was found for the attack at ply { $plies }
