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
aside = { $text }（{ $remark }）
diagram-piece-box = 駒箱：{ $pieces }
diagram-defender-first = 初手：玉方

## Solutions

note = 注：{ $text }
note-moves-played = { $plies }手目の局面を調べます
note-hand-completed = 玉方の持駒がないため、残り全部としました
note-pieces-missing = 盤上にも持駒にもない駒があります（{ $pieces }）
note-broken-solution = 作意手順が途中で読めません。{ $cause }
note-foul = 最終手は反則のため、その直前の局面を調べます
note-checked-side-mated = { $side }は王手されていて、どう受けても詰みます
note-checked-side-already = { $side }はすでに詰んでいます
note-checked-side-open = { $side }は王手されていて、詰まされる可能性があります
advice-moves-played = { $note }（--ply で変更できます）
advice-hand-completed = { $note }（--defender-hand で変更できます）
advice-pieces-missing = { $note }。--defender-hand rest で玉方の持駒にできます
advice-checked-side = { $note }（--checked-side-defends でその詰みを調べられます）
mate = { $plies }手詰（{ $details }）
mate-bounded = { $plies }手以内で詰み（{ $details }）
mate-bare = 詰み（{ $least }手以上、{ $most }手以下）
mate-given = 詰み（作意は{ $plies }手、手数未確定、{ $least }手以上{ $most }手以下）
mate-unread = { $most }手以内で詰みますが、手順を取り出す前に制限に達しました。
mate-already = すでに詰んでいます。
no-mate = 不詰
not-within = 指定の手数以内では詰みません（詰むとしても{ $least }手以上）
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
shorter-intention = 駒の余らない{ $plies }手の順があり、こちらが作意と思われます
expectation-met = 表の想定（{ $expected }）どおりです。
expectation-unmet = 表の想定（{ $expected }）と一致しません。
expectation-agrees = 表の想定（{ $expected }）と同じ手数ですが、手数は未確定です。
expectation-open = 表の想定（{ $expected }）どおりかは未確定です。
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
left-open = { $status }（調べ残し：{ $parts }）
part-solution = 作意手順（長すぎるか、制限内に確かめられません）
part-variations = 一部の変化
part-tries = 一部の紛れの逃れ方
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
other-twins = { $moves }でも詰みます
move-at = { $ply }手目{ $mv }
leads-back = { $checks }も、作意に戻ってこの筋の余詰で詰みます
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
detail-at = { $ply }手目、{ $detail }
detail-lets-escape = { $ply }手目{ $check }は{ $defence }で逃れます
detail-other-length = { $stated }手詰とありますが、{ $length }手詰です
detail-within = { $plies }手以内の詰み
detail-leftover = { $pieces }余り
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
any-drop = { $square }打合
other-drop = { $square }他の打合
or-farther = { $mv }以遠
needless = 飾り駒
needless-none = なし
needless-none-yet = 見つかりませんが、未確定の駒があります。
needless-piece = { $piece }は、なくても作意が変わらず、新たな余詰やキズも生じません。
other-pieces = 配置駒の意味
without = { $piece }がないと{ $effect }
effect-invalid = 局面が成立しない
effect-nomate = 不詰
effect-shorter = 早詰
effect-other-line = { $ply ->
        [1] 作意が変わる
       *[other] { $ply }手目から作意が変わる
    }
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
mistake-escapes = { $played }は { $escape } で逃れます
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
