## Themes. Each name is also one that `--with` takes.

themes = 手筋・条件
theme-sacrifice = 捨駒
theme-capture = 駒取り
theme-narazu = 不成
theme-attacker-narazu = 攻方不成
theme-defender-narazu = 玉方不成
theme-uchifuzume = 打歩詰回避
theme-aigoma = 合駒
theme-chuai = 中合
theme-idoai = 移動合
theme-gentei-ai = 限定合
theme-double-check = 両王手
theme-discovered-check = 開き王手
theme-jamagoma = 邪魔駒消去
theme-gentei-uchi = 限定打
theme-switchback = スイッチバック
theme-seiryo = 清涼詰
theme-miyako = 都詰
theme-smoke = 煙詰
theme-bare-king = 裸玉
theme-undefended = 無防備
theme-two-kings = 双玉
theme-at = { $theme }：{ $plies }
theme-open-at = { $theme }かは未確定：{ $plies }
themes-need-line = 手順の手筋は、作意が確定するまで分かりません
themes-not-sought = 未調査（--full で調べます）：{ $themes }
theme-in-place-of-input = 「{ $name }」という入力はありません。手筋は --with 捨駒,合駒 のようにコンマで区切ります
theme-nearest = 「{ $nearest }」のことですか？
theme-names = 指定できるのは{ $names }です
error-no-such-theme = 「{ $text }」という手筋・条件はありません。{ $hint }
error-themes-conflict = { $with }があって{ $without }がない作品はありえません

## Finding works

find-matches = 該当します（{ $plies }手）
find-matches-diagram = 初形が該当します（作意は未確定）
find-differs = 該当しません
find-no-line = 作意が確定しないため、該当するかは未確定です
find-open = 該当するかは未確定です（調べ残し：{ $themes }）
scan-themes-open = { $plies }の詰みは、指定の手筋・条件に合うか未確定です
tally-matching = 該当{ $count }
tally-other = 該当せず{ $count }
about-find = 作品集から、手筋・条件や手数で作品を探す
help-with = この手筋・条件がすべてある作品だけにする（コンマで区切る。英語名も可）：捨駒、駒取り、不成、攻方不成、玉方不成、打歩詰回避、合駒、中合、移動合、限定合、両王手、開き王手、邪魔駒消去、限定打、スイッチバック、清涼詰、都詰、煙詰、裸玉、無防備、双玉
help-without = この手筋・条件がどれもない作品だけにする
help-find_plies = この手数の作品だけにする
help-find_min_length = この手数以上の作品だけにする
help-find_max_length = この手数以下の作品だけにする
help-find_full = 該当した作品では、指定していない手筋も探索して調べる
help-find_undecided = 該当するか未確定の作品も表示する
