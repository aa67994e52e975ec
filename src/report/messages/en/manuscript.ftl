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
