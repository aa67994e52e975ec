## Pieces and sides

color-black = 先手
color-white = 後手
kind-pawn = 歩
kind-lance = 香
kind-knight = 桂
kind-silver = 銀
kind-bishop = 角
kind-rook = 飛
kind-gold = 金
kind-king = 玉
kind-tokin = と
kind-promoted-lance = 成香
kind-promoted-knight = 成桂
kind-promoted-silver = 成銀
kind-horse = 馬
kind-dragon = 龍
pieces = { $count ->
        [1] { $kind }
       *[other] { $kind }{ $count }
    }
piece-on = { $side }{ $square }{ $kind }
piece-of = { $side }の{ $kind }
side-attacker = 攻方
side-defender = 玉方
list-gap = 、
short-list-gap = ・
colon = {""}
label-gap = ：
set-off = { $text }
clause-gap = 、
sentence = { $text }。

## Solutions

note = 注：{ $text }
note-moves-played = { $plies }手目の局面を調べます
note-hand-completed = 玉方の持駒がないため、残り全部としました
note-pieces-missing = 盤上にも持駒にもない駒があります（{ $pieces }）
note-broken-solution = 作意手順が途中で読めません。{ $cause }
note-foul = 最終手は反則のため、その直前の局面を調べます
advice-moves-played = { $note }（--ply で変更できます）
advice-hand-completed = { $note }（--defender-hand で変更できます）
advice-pieces-missing = { $note }。--defender-hand rest で玉方の持駒にできます
mate = { $plies }手詰（{ $details }）
mate-bounded = { $plies }手以内で詰み（{ $details }）
mate-bare = 詰み（{ $least }手以上、{ $most }手以下）
mate-given = 詰み（作意は{ $plies }手、手数未確定、{ $least }手以上{ $most }手以下）
mate-unread = { $most }手以内で詰みますが、手順を取り出す前に制限に達しました。
mate-already = すでに詰んでいます。
no-mate = 不詰
undecided = 未確定（制限内に結論が出ませんでした）
length-proved = 手数確定
length-bounded = 手数未確定、{ $least }手以上{ $most }手以下
verified = 検証済み
nothing-left = 駒余りなし
left-over = { $pieces }余り
ending = まで{ $plies }手、{ $leftover }
ending-branch = { $count ->
        [0] まで{ $plies }手
       *[other] まで{ $plies }手、駒余り
    }
ending-bounded = 最善かは未確定
ending-bare = 詰み手順の一例で、手数は当てになりません
ending-unfinished = 詰みますが、手順は未確定
escapes-by = 逃れ
escapes = { $defence }で逃れ
shorter-intention = 駒の余らない{ $plies }手の順があり、こちらが作意と思われます
expectation-met = 期待値（{ $expected }）どおりです。
expectation-unmet = 期待値（{ $expected }）と一致しません。
expectation-agrees = 期待値（{ $expected }）と同じ手数ですが、手数は未確定です。
expectation-open = 期待値（{ $expected }）どおりかは未確定です。
file-states = ファイルには{ $plies }手詰とあります。
recorded-shorter = ファイルの手順は{ $plies }手ですが、それより長い受けがないことは未確定です。
confirmed = 作意{ $of }手のうち、最後の{ $plies }手は証明できました
confirmed-open = { $proved }。{ $ply }手目{ $defence }の変化が未確定です。
departure = ファイルの手順は{ $ply }手目が最善ではありません。{ $why }。
departure-no-check = 王手でないか、指せない手です
departure-escapes = この手では逃れます
departure-slower = もっと早く詰む手があります
departure-keeps-fewer = 同手数で駒がより多く余る手があります
departure-shorter = もっと長い受けがあります
departure-leaves-more = 同手数で駒の余りが少ない受けがあります
departure-futile = 無駄合です
departure-stops-short = 詰上りの前に終わっています
effort = { $nodes }局面、{ $seconds }秒

## Soundness

status-sound = 判定：完全作
status-unsound = 判定：不完全作
status-undecided = 判定：未確定
left-open = { $status }（未確定：{ $parts }）
part-solution = 作意手順（長すぎるか、制限内に確かめられません）
part-variations = 一部の変化
part-tries = 一部の紛れ
part-pieces = 一部の駒の要否
faults = 不完全
suspicions = 疑い（未確定）
main-line = 作意
main-line-found = 解図手順
main-line-provisional = 解図手順（未確定）
recorded-line = ファイルの手順
blemishes = キズ（許容範囲）
remarks = 合駒など
routine-title = 変同
open-checks = 未確定の紛れ（詰みそうな順、推定）
open-defences = 未確定の変化
refuted = 余詰でないと分かった手
more-open = ほか{ $count }手
no-cook-within = 不完全は見つかりません。{ $count ->
        [0] 余詰はありません。
       *[other] { $plies }手以内の余詰はなく、それより長い詰みが未確定の紛れが{ $count }手あります。
    }
no-mate-within = { $plies }手以内の詰みなし
likely-defence = 受けは{ $defence }が有力
twins = { $moves }でも同様
move-at = { $ply }手目{ $mv }
leads-back = { $checks }も、作意に戻ってこの余詰で詰みます
part-unnamed = 指定した手以外
ply = { $ply }手目
ply-number = { $ply }手目
finding = { $ply }手目 { $kind }
suspected = { $kind }の疑い
finding-futsumi = 不詰
finding-hayazume = 早詰
finding-yozume = 余詰
finding-koma-amari = 駒余り
finding-bad-solution = 作意不備
finding-final-move = 最終手余詰
finding-dual = 非限定
finding-detour = 迂回
finding-hendou = 変同
finding-henchou = 変長
finding-mirror = 左右対称
detail-illegal = 指せない手です
detail-no-check = 王手ではありません
detail-not-mate = 詰上りになっていません
detail-escapes = この受けで逃れます
detail-other-length = { $stated }手詰とありますが、{ $length }手かかります
detail-move-order = 手順前後
detail-longer-defence = ただし他の受けで長くなります
detail-cooked = この順には{ $ply }手目{ $check }の余詰があります
detail-unclassified = 迂回や非限定の可能性も残ります
detail-unmeasured = 何手長いかは未確定
term-aigoma = 合駒
term-chuai = 中合
term-idoai = 移動合
term-gentei-ai = 限定合
term-gentei-chuai = 限定中合
futile-blocks = 無駄合：{ $plies }
futile-at = { $ply }手目{ $blocks }
futile-drop = { $square }合
sending-back = 原形復帰型の無駄合：{ $plies }
routine-defences = 最終応手・合駒の非限定：{ $plies }

## The full report

variation-letters = イロハニホヘトチリヌルヲワカヨタレソツネナラムウヰノオクヤマケフコエテアサキユメミシヱヒモセス
variations = 変化
variation = 変化
open-line = 未確定
cut-short = この先の変化は未確定
tries = 紛れ（逃れの難しい順）
try = 紛れ
escape = （逃れ）
only-escape = （唯一の逃れ）
rejoins = { $count ->
        [0] 以下作意同様
       *[other] 以下作意同様、駒余り
    }
any-block = { $square }合
other-block = { $square }他合
needless = 飾り駒
needless-none = なし
needless-none-yet = 見つかりませんが、未確定の駒があります。
needless-piece = { $piece }は、なくても作意が変わらず、新たな余詰やキズも生じません。
other-pieces = 配置駒の意味
without = { $piece }がないと{ $effect }
effect-invalid = 局面が成立しない
effect-nomate = 不詰
effect-shorter = 早詰
effect-other-line = 作意が変わる
effect-cook = { $ply }手目に余詰
effect-blemish = { $ply }手目に{ $kind }
effect-open = { $piece }：未確認
cooked-equal = 余詰のある変同

## Grading

grade-correct = 正解です。
grade-partial = ここまで正解ですが、まだ詰んでいません。
grade-not-mate = 不正解です。まだ詰んでいません。
grade-reply = { $verdict }玉方は{ $reply }と応じます。
grade-undecided = 判定できません。{ $ply }手目の正否が制限内に決まりませんでした。
grade-open = 判定できません。{ $ply }手目{ $played }では{ $plies }手以内に詰みませんが、それより長い詰みの有無は未確定です。
grade-not-intended = 作意の{ $plies }手詰にはなりません。
grade-likely-defence = 受けは{ $defence }が有力です（推定）。
sentence-gap = {""}
grade-wrong = 不正解です。{ $ply }手目、{ $why }。
grade-accepted = { $ply }手目{ $played }は{ $kind }として正解にします。
mistake-illegal = { $played }は指せません
mistake-no-check = { $played }は王手ではありません
mistake-escapes = { $played }は{ $reply }で逃れます
mistake-slow-mate = { $played }以下は変化別詰です。正しくは { $better }
mistake-repetition = { $played }で連続王手の千日手です
mistake-not-longest-defence = { $played }は最長の受けではありません。正しくは { $better }

## Games

scan-headline = { $count ->
        [0] 全{ $plies }手、詰み逃しはありません
       *[other] 全{ $plies }手、詰み逃し{ $count }回
    }
scan-headline-open = { $count ->
        [0] 詰み逃しは見つかりません
       *[other] 詰み逃し{ $count }回
    }（未確定{ $open }局面）
scan-missed = { $ply }手目 { $side }の詰み逃し（実戦は{ $played }）
scan-kept = 詰みを逃さなかった局面：{ $plies }
scan-open = 未確定の局面：{ $plies }
scan-game = 棋譜
scan-puzzle = { $source } { $ply }手目 { $plies }手詰
scan-composed = 詰み{ $attacks }か所から{ $count }題を作りました
scan-not-composed = { $plies }の詰みからは、完全作を作れませんでした

## A run

waiting = USI コマンドの入力を待っています。使い方は、quit で終了してから kanju --help をご覧ください。
argument = 引数{ $number }
wrote = { $path } に保存しました
not-written = 保存する結果がないため、{ $path } には書き込んでいません
kept-old = 探索を中断したため、{ $path } は元のままです
progress-logged = { $seconds }秒：{ $state }
progress-done = { $count }題完了
progress-nodes = { $nodes }局面
progress-mate = { $plies }手以内の詰み
progress-settled = 紛れ{ $all }手のうち{ $settled }手を解決
progress-judged = { $all }図のうち{ $settled }図を判定
summary = { $count }題、{ $seconds }秒：{ $parts }
summary-games = { $count }局、{ $seconds }秒：{ $parts }
tally-invalid = 読み込み不可{ $count }
tally-failed = 失敗{ $count }
tally-mate = 詰み{ $count }
tally-nomate = 不詰{ $count }
tally-undecided = 未確定{ $count }
tally-sound = 完全作{ $count }
tally-unsound = 不完全作{ $count }
tally-positions = 局面{ $count }
tally-missed = 詰み逃し{ $count }
tally-unmet = 期待と不一致{ $count }
tally-puzzles = 問題{ $count }
tally-attacks = 詰み{ $count }
bench-row = { $name } { $verdict } { $seconds }秒 { $nodes }局面 { $speed }局面/秒
bench-total = 合計
bench-mate = 詰み
bench-nomate = 不詰
index = 結果一覧

## Errors

io-not-found = ファイルやフォルダーが見つかりません
io-denied = アクセスが許可されていません
io-full = ディスクに空きがありません
io-other = システムのエラー（{ $error }）
error-open = 開けません：{ $error }
error-empty-folder = フォルダーにファイルがありません
error-no-problem = 問題が入っていません
error-several = 問題が複数入っています
error-already-mate = すでに詰んでいる局面は検討できません
error-no-such-check = 「{ $text }」は作意上の別の王手ではありません。3:G*2b のように「手数:指し手」と書きます
error-no-such-square = 「{ $text }」というマスはありません。23 や 2c のように書きます
error-no-solution = 修正には作意が必要です。最後まで指せる手順を付けてください
at-line = { $line }行目：{ $cause }
error-exists = { $path } はすでにあります。上書きするには --force を付けてください
error-is-input = { $path } は入力ファイルなので上書きしません。別の名前を指定してください
error-output-is-input = 標準出力の出力先が入力ファイルです。別のファイルを指定してください
error-same-path = --kif と --html の保存先がどちらも { $path } です
error-not-shift-jis = { $path } に保存できません。「{ $text }」は Shift_JIS にない文字です。拡張子を .kifu（UTF-8）にしてください
error-request = 要求を処理できません（{ $text }）
error-queue-full = 待ちの要求が上限（{ $most }件）に達しています
error-folder = 複数の問題の保存先はフォルダーです。{ $path } は使えません：{ $error }
error-write = { $path } に書き込めません：{ $error }
error-set-up = 探索を準備できません：{ $error }
error-small-table = ハッシュ表{ $wanted } MBを確保できないため、{ $granted } MBで探索します
error-search = 内部エラー：探索に失敗しました。この局面をご報告ください
error-checker = 内部エラー：検証で証明が否定されました。この局面をご報告ください
usage-value = { $argument } に「{ $value }」は指定できません
usage-unknown = 「{ $argument }」というコマンドやオプションはありません
usage-missing = { $argument } が必要です
usage-other = { $argument } の指定が正しくありません
usage-see-help = 使い方は --help をご覧ください。

## Help

help-usage = 使い方
help-commands = コマンド
help-arguments = 引数
help-options = オプション
help-default = 既定：{ $value }
help-note = （{ $note }）
help-values = 選択肢：{ $values }
help-exit-codes = 終了コード：0 すべて解決・完全作・正解、1 未確定あり、2 入力の誤り、3 不完全作・不正解、4 途中まで正解、5 保存や探索の失敗、6 表の expect と不一致
about-kanju = 詰将棋の解図・検討プログラムです。コマンドなしで起動すると、将棋 GUI 用の USI エンジンになります。
about-solve = 詰将棋を解く
about-check = 余詰などの不完全がないか検討する
about-repair = 作意を保ったまま完全作にする配置を探す（余詰消し）
about-extend = 序に手を足した完全作を探す（逆算）
about-same = 同一作を探す
about-grade = 解答を採点する（途中まででも可）
about-scan = 棋譜から詰み逃しを探す
about-serve = 標準入力から1行ずつ JSON の要求を読んで答える
about-bench = 古典の作品で探索の速さを測る
about-completions = シェルの補完スクリプトを出力する
about-help = コマンドの使い方を表示する
help-help = 使い方を表示する
help-version = バージョンを表示する
help-subcommand = コマンド
help-lang = 表示の言語（既定：OS の設定に従う）
help-shell = シェル
help-inputs = ファイル（SFEN・KIF・KI2・BOD・CSA・JKF、sfen 列のある TSV・CSV・JSON Lines）、フォルダー、引用符で囲んだ SFEN、または標準入力を表す -
help-kif = 結果を分岐付きの棋譜で保存する。複数の問題ならフォルダーを指定
help-html = 盤で再生できる HTML を保存する。複数の問題ならフォルダーを指定
help-force = 保存先のファイルを上書きする
help-stated = 作意の手数（ファイルの記載より優先）
help-cooks = 余詰とする範囲。within-length は作意の手数以内だけ
help-first_cook = 不完全が一つ見つかったら終了する
help-full = 変化・紛れ・飾り駒も調べる
help-only = この手数のこの王手だけを調べる（複数指定可）
help-manuscript = 投稿用の原稿を書く
help-keep = 変えないマス（例：23,41）
help-undecided = 未確定の図も表示する
help-plies = 足す手数（偶数）。2手ごとに、よい案から先へ進む
help-compose = 詰みのあった局面から、完全作の詰将棋を作る
help-same_nodes = 作意のない作品を解く探索局面数（0は無制限）
help-depth = 変化をこの段数まで調べて表示する（既定：--full と、問題の --kif・--html では2）
help-problem = 1題だけのファイル、引用符で囲んだ SFEN、または標準入力を表す -
help-moves = 解答（攻方と玉方の手順。表記は自由）
help-whole = 詰上りまでない解答を不正解とする
help-min_length = この手数以上の詰みを問題集にする
help-max_length = この手数以下の詰みを問題集にする
help-unique = 余詰のない詰みを問題集にする
help-time = 1題の制限時間（秒）。0 は無制限（既定：60）
help-nodes = 1題の探索局面数。0 は無制限（既定：0。scan で --time もないときは1局面につき{ $scan }）
help-threads = スレッド数（既定：コア数。bench は1）
help-hash = ハッシュ表の大きさ（MB）
help-convention = 正解手順の決め方。modern は現代の規約、classical は駒の余らない順を優先、game は無駄合も数える
help-length = 手数の確かめ方。exact は確定するまで、any は最初に見つけた詰み
help-defender_hand = 玉方の持駒。auto は単玉で記載がなければ残り全部、given は記載どおり、rest は常に残り全部
help-checked_side_defends = 双玉で、王手されている手番側を玉方とする
help-ply = この手数だけ進めた局面を調べる（既定：棋譜は終局図、問題は初形）
help-verify = 詰み・不詰の証明を、別の検証器で確かめてから答える
help-notation = 指し手の表記（既定：japanese）
help-json = 1行に1件の JSON で出力する

## The viewer and the page

view-first = 初形へ
view-back = 1手戻る
view-forward = 1手進む
view-last = 最後へ
view-board = 盤面
view-hand = 持駒
view-no-pieces = なし
view-start = 初形
view-empty = 空き
view-more = すべて表示
view-take = この図にする
view-show = 盤で見る
view-rest = 残り全部
page-tagline = 詰将棋の解図と余詰検討。局面はどこにも送信しません。
page-other-language = English
page-edit = 局面編集
page-result = 結果
page-play = 自分で解く
page-solve = 解く
page-check = 検討する
page-stop = 中止
page-full = 紛れ・飾り駒も調べる
page-seconds = 制限時間
page-unlimited = 無制限
page-second = 秒
page-searching = 探索中…
page-attacker = 攻方
page-defender = 玉方
page-move-tool = 移動
page-erase-tool = 消す
page-rest = 玉方の持駒は残り全部
page-white-to-move = 後手番
page-add = 増やす
page-take = 減らす
page-undo = 元に戻す
page-redo = やり直す
page-clear = 盤を空にする
page-example = 例題
page-example-title = 伊藤看寿『将棋図巧』第5番
page-save-kif = KIF を保存
page-copy-sfen = SFEN をコピー
page-save-svg = 図面を保存
page-share = リンクをコピー
page-copied = コピーしました。
page-copy-by-hand = コピーしてください：
page-play-help = 盤上の駒か持駒を選び、行き先を押します。王手の連続で詰ませてください。
page-thinking = 応手を考えています…
page-take-back = 待った
page-restart = 最初から
page-newer = このリンクや保存データは、新しい版の Kanju のものです。
page-not-saved = ブラウザーに保存しきれませんでした。再読み込みで失われることがあります。
page-failed = エンジンでエラーが起きました。
page-work = 作品
page-shelf = 作品棚
page-repair = 余詰消し
page-extend = 逆算
page-manuscript = 原稿
page-longer = さらに調べる
page-stopping = 中止しています…
page-stopped = 途中で終了しました。ここまでに分かったことを表示しています。
page-no-result = 「解く」は正解手順、「検討する」は余詰の有無を調べます。「余詰消し」は修正案を、「逆算」は2手長い図を探し、「原稿」は投稿用の原稿を書きます。
page-judged = 図を判定
page-cooked = 余詰のある逆算
page-title = 作品名
page-composer = 作者
page-label-gap = ：
page-stated = 手数
page-solution = 作意
page-comments = コメント
page-untitled = 無題
page-solution-help = 手順を入力して Enter を押すか、盤上で指してください。
page-take-line = 解図手順を作意にする
page-drop-move = 1手戻す
page-drop-line = 作意を消す
page-ply = 棋譜の手数
page-new = 新しい作品
page-keep-version = この版を残す
page-versions = 版
page-delete = 削除
page-sure = この作品とすべての版を削除しますか。
page-all = すべての作品
page-more = さらに表示
page-find = 作品名・作者で探す
page-empty-shelf = 並べた作品や開いた作品は、このブラウザーの作品棚に残ります。
page-open = 開く
page-open-files = ファイルを開く
page-open-folder = フォルダーを開く
page-opened = 開きました。
page-shelved = 作品棚に入れた数：
page-paste = SFEN・KIF・CSA・駒の配置を貼り付け、入力、ドロップ
page-copy-text = 原稿をコピー
page-print = 印刷
page-dismiss = 閉じる
page-retry = もう一度考える
page-help = 操作方法
page-help-mouse = 駒をドラッグするか、選んでからマスを押します。駒箱の駒は、マスにある駒と置き換わります。盤の外へドラッグすると消えます。2回押すと、成駒や相手の駒に変わります。
page-help-keys = 矢印：マスの移動、手順の再生（Home・End で最初と最後）。Enter：マスを押す。P L N S G B R K：駒を置く（Shift で玉方）。+：成・向きの変更。Delete：消す。Escape：取り消し。Ctrl+Z：元に戻す。Ctrl+Y：やり直す。
board-not-in-check = 玉方の手番ですが、王手がかかっていません。
board-two-pawns = { $side }の歩が{ $file }筋で二歩です。
board-two-kings = { $side }の玉が2枚あります。
board-left-in-check = 手番でない{ $side }の玉に王手がかかっています。
board-broken = 作意は{ $ply }手目で止まります。{ $cause }。
board-refused = { $count }題は読めませんでした。最初のもの：{ $cause }
board-too-many = 1ファイルから開けるのは{ $most }題までです。

## Why an input cannot be used. The library has these in English.

parse-invalid-position = 局面が正しくありません：{ $cause }
work-not-in-check = { $color }の手番ですが王手されておらず、詰ませる玉もありません
work-no-such-ply = { $ply }手目はありません。棋譜は{ $recorded }手です
work-solution = 作意の{ $ply }手目：{ $cause }
work-answer = 解答の{ $ply }手目：{ $cause }
parse-illegal-move = { $mv }は指せません：{ $foul }
parse-out-of-turn = 「{ $text }」は指せません：{ $color }の手番です
parse-no-previous-move = 「{ $text }」は指せません：直前の手がありません
parse-piece-not-there = 「{ $text }」は指せません：{ $square }にその駒はありません
parse-no-such-mover = 「{ $text }」は指せません：そこへ動ける{ $kind }がありません
parse-no-mover = 「{ $text }」は指せません：そこへ動ける駒がありません
parse-ambiguous-move = 「{ $text }」では、どの{ $kind }を動かすのか決まりません
parse-unreadable-move = 「{ $text }」は指し手として読めません
parse-unreadable-after-move = 指し手「{ $mv }」の後の「{ $text }」が読めません
parse-not-usi-move = 「{ $text }」は USI の指し手ではありません
parse-out-of-sequence = { $number }手目の番号が前の手と続いていません
parse-moves-after-ending = 「{ $text }」の後にも指し手があり、どこまでが本譜か分かりません
parse-too-many-readings = 手順の読み方が{ $number }通りを超えます
parse-malformed-sfen = SFEN が正しくありません：{ $cause }
parse-no-board-field = 盤面がありません
parse-no-turn-field = 手番がありません
parse-no-hands-field = 持駒がありません
parse-unreadable-turn = 手番は b か w です。「{ $text }」は使えません
parse-unexpected = 余分な「{ $text }」があります
parse-rank-count = 盤面は9段のはずですが、{ $number }段あります
parse-rank-width = { $rank }段目は9マスのはずですが、{ $width }マスあります
parse-unreadable-rank = { $rank }段目「{ $text }」が読めません
parse-rank-missing = { $number }段目がありません
parse-rank-twice = { $number }段目が二度出てきます
parse-files-reversed = 筋が1から9の順に並んでおり、盤の向きが分かりません
parse-second-board = 二つ目の盤面か10段目があります。1ファイルには1題だけ書けます
parse-square-twice = { $square }に駒が2枚置かれています
parse-nothing-to-remove = { $square }に、落とす{ $kind }がありません
parse-unreadable-pieces = 駒の配置「{ $text }」が読めません
parse-late-placement = 指し手の後に駒の配置があります
parse-unknown-handicap = 盤面がなく、手合割「{ $text }」からも決まりません
parse-both-to-move = 先手番と後手番の両方が書かれています
parse-unreadable-hand = 持駒「{ $text }」が読めません
parse-unknown-owner = 「{ $text }」がどちらの持駒か分かりません
parse-hand-without-board = 持駒はありますが、盤面がありません
parse-hand-twice = { $color }の持駒が二度出てきます
parse-both-hold-rest = 双方の持駒が「残り全部」になっています
parse-promoted-in-hand = { $kind }は持駒にできません
parse-malformed-jkf = JKF が正しくありません（{ $message }）
parse-not-jkf = この JSON は JKF ではありません。initial も moves もありません
parse-unknown-color = 手番は0か1です。{ $number }は使えません
parse-unknown-piece = 「{ $text }」という駒はありません
parse-half-piece = 駒には先後と種類の両方が必要です
parse-unknown-line = 「{ $text }」の意味が分かりません
parse-pieces-or-moves = 「{ $text }」が駒の続きか手順か分かりません。上の行につなげるか、手順なら▲を付けてください
parse-newer-link = 新しい版の Kanju のリンクです
parse-not-text = テキストではありません。画像なら駒の配置を文字で書き、表計算のファイルなら CSV で保存してください
parse-no-sfen-column = 表のようですが、見出し行に sfen の列がありません
parse-json-array = JSON の配列は読めません。1行に1件の JSON Lines にしてください
parse-column-twice = { $text } の列が二つあります
parse-no-sfen = この行には sfen がありません
parse-extra-cells = 見出しは{ $columns }列ですが、この行は{ $cells }列あります。区切り文字を含むセルは引用符で囲んでください
parse-unclosed-quote = 引用符が閉じられておらず、下の行まで続いています
parse-unreadable-length = stated には手数を書きます。{ $text } は読めません
parse-unreadable-expectation = expect には mate、mate N、nomate、not N のどれかを書きます。{ $text } は読めません
parse-malformed-json = JSON の{ $number }文字目に誤りがあります
parse-no-position = 局面がありません。SFEN・KIF・KI2・BOD・CSA・JKF・駒の配置のどれでもないようです
parse-second-record = ここから二つ目の棋譜が始まります。この形式では1ファイルに1局だけ書けます
parse-record-too-large = 指し手や行の数が{ $number }を超えています
parse-too-deep = 変化の入れ子が{ $number }段を超えています
parse-line-too-long = 1行が{ $number } KBを超えています
parse-file-too-large = ファイルが{ $number } MBを超えています
parse-io = 読み込めません（{ $message }）
position-two-pawns = { $color }の歩が{ $file }筋で二歩です
position-dead-piece = { $square }の{ $kind }は行き所のない駒です
position-two-kings = { $color }の玉が2枚あります
position-no-king = 玉方の玉がありません
position-too-many = { $kind }が{ $count }枚あります（{ $most }枚まで）
position-king-in-hand = 玉は持駒にできません
position-left-in-check = 手番でない{ $color }の玉に王手がかかっています
foul-not-in-hand = その持駒がありません
foul-square-taken = そのマスには駒があります
foul-second-pawn = 二歩です
foul-no-piece-there = そこに手番側の駒がありません
foul-cannot-reach = その駒はそこへ動けません
foul-cannot-promote = その駒は成れません
foul-dead-end = 行き所のない駒になります
foul-leaves-check = 王手放置です
foul-pawn-drop-mate = 打歩詰です

## The manuscript

ms-title = 作品名：{ $text }
ms-composer = 作者：{ $text }
ms-lettered = { $letter }{ $mv }
ms-solution = { $moves }迄{ $plies }手。
ms-or = ・
ms-variation = { $first }は{ $moves }迄
ms-leftover = { $text }（駒余り）
ms-rejoins = { $first }は{ $moves }以下作意同様
ms-rejoins-at-once = { $first }は以下作意同様
ms-open = { $first }は未確定
ms-try = { $first }は{ $moves }で逃れ
ms-any-distance = { $mv }（打点不問）
ms-omitted = すぐに詰む変化は省略
ms-needless = 飾り駒は{ $pieces }
ms-any-drop = { $ply }手目打点非限定
ms-any-promotion = { $ply }手目成生非限定
ms-final-move = 最終手余詰{ $moves }

## Making works

change-add = { $new }を追加
change-remove = { $old }を除去
change-move = { $old }を{ $new }へ移動
change-promote = { $old }を{ $new }に変更
change-replace = { $old }を{ $new }に変更
change-range = { $first }～{ $last }のどこでも可
change-squares = { $squares }でも可
change-kinds = { $square }は{ $kinds }でも可
made-repair = 完全作になる修正が{ $count }通り（{ $ideas }案）あります。
made-repair-open = 制限内には、完全作になる修正は見つかりませんでした。
made-repair-none = 調べた修正のどれでも、この作意の完全作にはなりません。
made-gain = 完全作です。キズか駒を減らす変更が{ $count }通り（{ $ideas }案）あります。
made-gain-open = 完全作です。キズか駒を減らす変更は、制限内には見つかりませんでした。
made-gain-none = 完全作です。1枚の変更では、キズも駒も減らせません。
made-extend = 完全作になる逆算が{ $count }通り（{ $ideas }案）あります。
made-extend-open = 制限内には、完全作になる逆算は見つかりませんでした。
made-extend-none = 調べた逆算はどれも完全作になりません。
made-unsound = 不完全作なので、逆算しても完全作になりません。先に修正してください。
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
