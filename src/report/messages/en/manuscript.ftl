## The manuscript

ms-sender = Sender: { $text }
ms-section = Section: { $text }
ms-aim = Aim: { $text }
ms-attacker = Attacker
ms-defender = Defender
ms-pieces = { $side }: { $pieces }
ms-hand = In hand: { $pieces }
ms-hand-of = { $side }'s hand: { $pieces }
ms-held = { $count ->
        [1] { $kind }
       *[other] { $count }{ $kind }
    }
ms-none = none
ms-rest = all the rest
ms-turn = { $side } to move
ms-title = Title: { $text }
ms-composer = Composer: { $text }
ms-solution = { $moves } (mate in { $plies }).
ms-or = {" or "}
ms-variation = If { $first }, { $moves } mate
ms-leftover = { $text }, with pieces left over
ms-rejoins = If { $first }, { $moves }, and so on as in the main line
ms-rejoins-at-once = { $first } leads into the main line
ms-open = { $first } is still open
ms-try = { $first }? { $moves } escapes
ms-notes-assume = After ply { $ply } the notes are for { $mv }
ms-omitted = Some defences that are mated within three plies are left out
ms-needless = { $count ->
        [1] Needless: { $pieces }
       *[other] Needless, one at a time: { $pieces }
    }
ms-any-drop = At ply { $ply } the distance is free
ms-some-drops = At ply { $ply } { $moves } will do
ms-any-promotion = At ply { $ply } promotion is free
ms-final-move = In place of the last move, { $moves } also leads to mate
ms-whole-line = { $kind }, { $moves }
