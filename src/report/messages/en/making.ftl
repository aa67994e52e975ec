## Making works

change-add = Add { $new }
change-remove = Remove { $old }
change-move = Move { $old } to { $new }
change-promote = Make { $old } a { $new }
change-replace = Replace { $old } by { $new }
change-hand = { $count ->
        [0] Give the attacker nothing in hand
       *[other] Make the hand { $pieces }
    }
change-same-hand = Keep the hand
change-shift = Shift the diagram, so that the king is on { $new }
change-kings = or shift it so that the king is on { $squares }
change-range = anywhere from { $first } to { $last }
change-squares = or on { $squares }
change-kinds = or a { $kinds } on { $square }
change-second = for the second change, { $text }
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
made-gain-none = The work is sound. None of the changes that were tried removes a blemish or a piece.
made-hands = The diagram is sound with { $count ->
        [1] 1 hand
       *[other] { $count } hands
    }.
made-hands-open = No hand with which the diagram is sound was found within the limits.
made-hands-none = The diagram is sound with none of these hands.
made-hands-counts = Of { $made } hands: { $sound } sound, { $faulty } with no mate or a fault, { $passed ->
        [0] {""}
       *[other] { $passed } not as asked,{" "}
    }{ $undecided } undecided.
made-hands-title = Hands
made-extend = { $count ->
        [1] 1 sound longer work
       *[other] { $count } sound longer works
    }, in { $ideas ->
        [1] 1 idea
       *[other] { $ideas } ideas
    }.
made-extend-fewer = The longest add only { $added } of the { $asked } plies; the best of those is row { $row }.
made-extend-fewer-open = Within the limits the longest add only { $added } of the { $asked } plies; the best of those is row { $row }.
made-extend-longest = The best that adds all { $added } plies is row { $row }.
made-extend-open = No sound longer work was found within the limits.
made-extend-none = None of the longer works that were tried is sound.
made-extend-unwanted = None of the longer works that were tried is both sound and of those themes.
made-unsound = The work is unsound, so it is not extended. Repair it first.
made-obstacle = No change of a piece on the board mends this work: { $why }.
obstacle-stated-length = it states { $stated } plies, but its solution has { $length }
obstacle-ends-with-defence = its solution ends with a move of the defender
obstacle-spare-in-hand = the attacker holds a { $kind } more than its solution drops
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
made-differ = not all with the same blemishes
made-fault = but { $findings }
made-finding-at = { $kind } at ply { $ply }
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
make-title = Mate in { $plies }
make-number = No. { $number }
make-answers = Answers (of equal last defences or blocks, one is shown)
make-blemishes = tolerated: { $findings }
make-all = { $count ->
        [1] 1 problem
       *[other] { $count } problems
    } with mate in { $plies }, from seed { $seed }.
make-fewer = Only { $count } of { $wanted } problems with mate in { $plies } { $count ->
        [1] was
       *[other] were
    } made before the search ended, from seed { $seed }.
make-none = No problem with mate in { $plies } was made before the search ended, from seed { $seed }. Allow more time, more pieces, a wider frame or fewer themes.
make-kif-of-many = a KIF holds one problem; give --kif a folder
make-stray-ply = --ply is only for the works of --against; did you mean --plies?
progress-made = { $settled } of { $all } problems made
about-make = Make sound problems from nothing
help-make_plies = The length of each problem, an odd number up to 25
help-count = How many problems to make
help-seed = With --threads 1, the same seed and flags give the same problems. By default it is random
help-pieces = The most pieces on the board, with the king
help-frame = Keep the diagram and its solution to so many files and ranks from the corner at 1a, as in 5x5
help-against = Make no problem that `same` would find alike to a work in these files or folders
help-list = Print each problem as one line, an SFEN with its moves, which every command reads
help-make_kif = Write each problem as KIF, into a folder; one problem may go to a .kif or .kifu file
help-make_html = Write a booklet to print, with the answers at the back
help-make_time = Seconds for the whole set. With no limit, it gives up after about a minute with no new problem
help-make_nodes = Nodes for the whole set
same-position = The same work
same-solution = The same solution
same-ending = The first is the ending of the others
same-side = the other side attacks
same-mirror = mirrored
same-shift = shifted
same-defender-hand = another hand for the defender
same-after = after ply { $plies }
same-work = { $names } ({ $how })
same-summary = { $count ->
        [1] 1 work
       *[other] { $count } works
    }, { $groups ->
        [1] 1 group
       *[other] { $groups } groups
    }{ $unsolved ->
        [0] {""}
       *[other] ; { $unsolved } without a proved solution were compared by their diagram alone
    }.
