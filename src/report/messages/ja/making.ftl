## Making works

change-add = { $new }を追加
change-remove = { $old }を除去
change-move = { $old }を{ $new }へ移動
change-promote = { $old }を{ $new }に変更
change-replace = { $old }を{ $new }に変更
change-hand = { $count ->
        [0] 持駒をなしに変更
       *[other] 持駒を{ $pieces }に変更
    }
change-same-hand = 持駒は原図のまま
change-shift = 全体を平行移動（玉を{ $new }へ）
change-kings = 玉を{ $squares }へ移しても可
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
made-hands = 完全作になる持駒が{ $count }通りあります。
made-hands-open = 制限内には、完全作になる持駒は見つかりませんでした。
made-hands-none = どの持駒でも完全作になりません。
made-hands-counts = 持駒{ $made }通りのうち、完全{ $sound }、不詰・不完全{ $faulty }、{ $passed ->
        [0] {""}
       *[other] 条件外{ $passed }、
    }未確定{ $undecided }です。
made-hands-title = 持駒
made-extend = 完全作になる逆算が{ $count }通り（{ $ideas }案）あります。
made-extend-fewer = { $asked }手のうち、足せたのは{ $added }手までです（その最上位は{ $row }番）。
made-extend-fewer-open = { $asked }手のうち、制限内に足せたのは{ $added }手までです（その最上位は{ $row }番）。
made-extend-longest = { $added }手足した案の最上位は{ $row }番です。
made-extend-open = 制限内には、完全作になる逆算は見つかりませんでした。
made-extend-none = 調べた逆算はどれも完全作になりません。
made-extend-unwanted = 調べた逆算に、手筋・条件に合う完全作はありません。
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
made-finding-at = { $ply }手目の{ $kind }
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
make-title = { $plies }手詰
make-number = 第{ $number }問
make-answers = 解答（最終応手と合駒の非限定は一例のみ）
make-blemishes = キズ：{ $findings }
make-all = { $plies }手詰を{ $count }題作りました（シード{ $seed }）。
make-fewer = 打ち切りまでに作れた{ $plies }手詰は、{ $wanted }題のうち{ $count }題です（シード{ $seed }）。
make-none = 打ち切りまでに、{ $plies }手詰は作れませんでした（シード{ $seed }）。時間を延ばすか、駒数・範囲・手筋の条件をゆるめてください。
make-kif-of-many = 1つの KIF に入るのは1題だけです。--kif にはフォルダーを指定してください
make-stray-ply = --ply は --against の作品のための指定です。手数は --plies で指定します
progress-made = { $all }題のうち{ $settled }題が完成
error-theme-out-of-reach = この { $field } の指定では、{ $theme }の問題は作れません
about-make = 完全作の詰将棋を一から作る（自動創作）
help-make_plies = 手数（25までの奇数）
help-count = 作る問題の数
help-seed = 乱数のシード。--threads 1 なら、同じシードと指定から同じ問題ができる。既定は毎回違う値
help-pieces = 盤上の駒数の上限（玉を含む）
help-frame = 配置と作意を、１一の隅から数えた筋と段の範囲に収める。例：5x5
help-against = これらのファイルやフォルダーの作品と、same で同一とされる問題は作らない
help-list = 1題を1行（SFEN と作意）で出力する。どのコマンドでも読み込める
help-make_kif = 1題ずつ棋譜にして、フォルダーに保存する。1題だけならファイルも指定できる
help-make_html = 印刷用の問題集を保存する。解答は巻末に載る
help-make_time = 全体の制限時間（秒）。制限がなければ、新しい問題が約1分できないときに打ち切る
help-make_nodes = 全体の局面数の上限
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
