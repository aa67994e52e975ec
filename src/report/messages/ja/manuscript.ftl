## The manuscript

ms-sender = 住所氏名：{ $text }
ms-section = 投稿先：{ $text }
ms-aim = 狙い：{ $text }
ms-attacker = 攻方
ms-defender = 玉方
ms-pieces = { $side }：{ $pieces }
ms-hand = 持駒：{ $pieces }
ms-hand-of = { $side }持駒：{ $pieces }
ms-held = { $count ->
        [1] { $kind }
       *[other] { $kind }{ $count }
    }
ms-none = なし
ms-rest = 残り全部
ms-turn = 手番：{ $side }
ms-title = 作品名：{ $text }
ms-composer = 作者：{ $text }
ms-solution = { $moves }迄{ $plies }手。
ms-or = ・
ms-variation = { $first }は{ $moves }迄
ms-leftover = { $text }（駒余り）
ms-rejoins = { $first }は{ $moves }以下作意同様
ms-rejoins-at-once = { $first }は以下作意同様
ms-open = { $first }は未確定
ms-try = { $first }は{ $moves }で逃れ
ms-notes-assume = { $ply }手目より後の変化・紛れ・キズは{ $mv }の場合
ms-omitted = すぐに詰む変化は省略
ms-needless = { $count ->
        [1] 飾り駒は{ $pieces }
       *[other] 飾り駒は{ $pieces }（1枚ずつ除いた場合）
    }
ms-any-drop = { $ply }手目打点非限定
ms-some-drops = { $ply }手目は{ $moves }のいずれも可
ms-any-promotion = { $ply }手目成生非限定
ms-final-move = 最終手余詰{ $moves }
ms-whole-line = 初手より{ $moves }の{ $kind }
