## Themes. A name that is not the one for `--with` has that in brackets.

themes = Themes
theme-sacrifice = sacrifice
theme-capture = capture
theme-narazu = declining to promote (narazu)
theme-attacker-narazu = the attacker declines to promote (attacker-narazu)
theme-defender-narazu = the defender declines to promote (defender-narazu)
theme-uchifuzume = avoiding mate by a dropped pawn (uchifuzume)
theme-aigoma = block (aigoma)
theme-chuai = distant block (chuai)
theme-idoai = block by a piece on the board (idoai)
theme-gentei-ai = the only block that lasts (gentei-ai)
theme-double-check = double check
theme-discovered-check = discovered check
theme-jamagoma = clearing away a piece that is in the way (jamagoma)
theme-gentei-uchi = drop at the only distance (gentei-uchi)
theme-switchback = switchback
theme-seiryo = mate with two pieces (seiryo)
theme-miyako = mate in the centre (miyako)
theme-smoke = smoke mate (smoke)
theme-bare-king = bare king
theme-undefended = undefended king (undefended)
theme-two-kings = two kings
theme-at = { $theme }: ply { $plies }
theme-open-at = { $theme }: still open at ply { $plies }
themes-need-line = the themes of the line are open until that is proved
themes-not-sought = not searched for, as --full would: { $themes }
theme-in-place-of-input = { $name } is a theme and no input; join the themes with commas, as in --with sacrifice,capture
theme-nearest = did you mean { $nearest }?{" "}
theme-names = the themes are { $names }

## Finding works

find-matches = It matches; the length of its line is { $plies }.
find-matches-diagram = It matches by its diagram. Its main line is not proved.
find-differs = It does not match.
find-no-line = It is undecided whether it matches, since its main line is not proved.
find-open = It is undecided whether it matches; still open: { $themes }.
scan-themes-open = it is undecided whether the mate has the themes at ply { $plies }
tally-matching = { $count } matching
tally-other = { $count } not matching
about-find = List the works of a collection that have some themes, or some length
help-with = Only the works that are proved to have all of these themes, in English or Japanese: sacrifice, capture, narazu, attacker-narazu, defender-narazu, uchifuzume, aigoma, chuai, idoai, gentei-ai, double-check, discovered-check, jamagoma, gentei-uchi, switchback, seiryo, miyako, smoke, bare-king, undefended, two-kings
help-without = Only the works that are proved to have none of these themes
help-find_plies = Only the works of this many plies
help-find_min_length = Only the works of at least this many plies
help-find_max_length = Only the works of at most this many plies
help-find_full = In each work that is listed, also search for the themes that were not asked for
help-find_undecided = Also list the works that a limit left undecided
