## Making works

change-add = { $new }を追加
change-remove = { $old }を除去
change-move = { $old }を{ $new }へ移動
change-promote = { $old }を{ $new }に変更
change-replace = { $old }を{ $new }に変更
change-range = { $first }～{ $last }のどこでも可
change-squares = { $squares }でも可
change-kinds = { $square }は{ $kinds }でも可
change-second = 2つめの変更は{ $text }
made-repair = 完全作になる修正が{ $count }通り（{ $ideas }案）あります。
made-repair-open = 制限内には、完全作になる修正は見つかりませんでした。
made-repair-none = 調べた修正のどれでも、この作意の完全作にはなりません。
made-gain = 完全作です。キズか駒を減らす変更が{ $count }通り（{ $ideas }案）あります。
made-gain-open = 完全作です。キズか駒を減らす変更は、制限内には見つかりませんでした。
made-gain-none = 完全作です。調べた変更のどれでも、キズも駒も減らせません。
made-extend = 完全作になる逆算が{ $count }通り（{ $ideas }案）あります。
made-extend-open = 制限内には、完全作になる逆算は見つかりませんでした。
made-extend-none = 調べた逆算はどれも完全作になりません。
made-unsound = 不完全作なので、逆算しません。先に修正してください。
made-obstacle = 盤上の駒を変えても直りません。{ $why }。
obstacle-stated-length = { $stated }手詰とありますが、作意は{ $length }手です
obstacle-ends-with-defence = 作意が玉方の手で終わっています
obstacle-spare-in-hand = 作意で打たない{ $kind }が持駒に余ります
made-given-undecided = 元の作品が完全かどうかは未確定です。
made-counts = { $made }図のうち作意を指せるのは{ $playable }図で、完全{ $sound }、不完全{ $faulty }、{ $passed ->
        [0] {""}
       *[other] 改善なし{ $passed }、
    }未確定{ $undecided }です。
made-faults = 元の作品の不完全
made-repairs = 修正案（よい順）
made-longer = 逆算案（よい順）
made-cooked = 余詰のある逆算
made-undecided = 未確定
made-more = ほか{ $count }図
made-blemishes = 新たなキズ：{ $findings }
made-mended = 消えるキズ：{ $findings }
made-differ = キズは異なる場合があります
made-fault = { $findings }
made-finding = { $ply }手目{ $moves }の{ $kind }
made-length = { $plies }手詰
made-sacrifices = { $count ->
        [1] 捨駒
       *[other] 捨駒{ $count }回
    }
made-captures = { $count ->
        [1] 駒取り
       *[other] 駒取り{ $count }回
    }
made-tries = 紛れ{ $count }
made-alike = ほかに類似{ $count }図
made-found = 完全：{ $what } | { $sfen }
same-position = 同一作
same-solution = 同一手順
same-ending = 最初の作品が、ほかの作品の収束と同じ
same-side = 先後が逆
same-mirror = 左右反転
same-shift = 平行移動
same-defender-hand = 玉方の持駒が違う
same-after = { $plies }手目の局面
same-work = { $names }（{ $how }）
same-summary = { $count }作、{ $groups }組{ $unsolved ->
        [0] {""}
       *[other] （手順が未確定の{ $unsolved }作は図面だけを比べました）
    }
