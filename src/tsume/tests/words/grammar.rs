//! The phrases of a report in both languages, written down apart from the messages, and a cursor that reads them.

use std::collections::HashMap;

/// The name of each phrase, its English and its Japanese. Spaces do not count. `{n}` and `{p}` stand for numbers,
/// `{k}` for a kind of finding, and any other hole for the text up to what follows it.
#[rustfmt::skip]
pub(super) const PHRASES: &[(&str, &str, &str)] = &[
    // Names for several moves.
    ("any-block", "any block on {s}", "{s}合"),
    ("other-block", "any other block on {s}", "{s}他合"),
    ("any-drop", "any drop on {s}", "{s}打合"),
    ("other-drop", "any other drop on {s}", "{s}他の打合"),
    ("farther", "or farther", "以遠"),
    // The manuscript.
    ("solution", "{m} (mate in {n})", "{m}迄{n}手"),
    ("if-mate", "if {d}, {m} mate", "{d}は{m}迄"),
    ("if-rejoins", "if {d}, {m}, and so on as in the main line", "{d}は{m}以下作意同様"),
    ("leads-in", "{d} leads into the main line", "{d}は以下作意同様"),
    ("is-open", "{d} is still open", "{d}は未確定"),
    ("try-escapes", "{d}? {m} escapes", "{d}は{m}で逃れ"),
    ("notes-assume", "after ply {p} the notes are for {m}", "{p}手目より後の変化・紛れ・キズは{m}の場合"),
    ("omitted", "some defences that are mated within three plies are left out", "すぐに詰む変化は省略"),
    ("free-distance", "at ply {p} the distance is free", "{p}手目打点非限定"),
    ("free-promotion", "at ply {p} promotion is free", "{p}手目成生非限定"),
    ("some-drops", "at ply {p} {d} will do", "{p}手目は{d}のいずれも可"),
    ("last-move", "in place of the last move, {d} also leads to mate", "最終手余詰{d}"),
    ("needless-singly", "needless, one at a time: {x}", "飾り駒は{x}（1枚ずつ除いた場合）"),
    ("needless", "needless: {x}", "飾り駒は{x}"),
    ("finding-at", "{k} at ply {p}, {m}", "{p}手目{m}の{k}"),
    ("finding-whole", "{k}, {m}", "初手より{m}の{k}"),
    // The status, and the titles of the full report.
    ("sound", "status: sound", "判定：完全作"),
    ("unsound", "status: unsound", "判定：不完全作"),
    ("undecided", "status: undecided", "判定：未確定"),
    ("left-open", "; still open: {x}", "（調べ残し：{x}）"),
    ("no-cook-within", "no fault found. {x}.", "不完全は見つかりません。{x}。"),
    ("faults", "faults", "不完全"),
    ("main-found", "main line, as Kanju finds it", "解図手順"),
    ("main-provisional", "best line so far, not proved to be the main line", "解図手順（未確定）"),
    ("main-recorded", "main line", "作意"),
    ("suspicions", "suspected, not proved", "疑い（未確定）"),
    ("blemishes", "tolerated", "キズ（許容範囲）"),
    ("blocks", "blocks and routine defences", "合駒など"),
    ("open-checks", "open checks, the likeliest to mate first (an estimate)", "未確定の紛れ（詰みそうな順、推定）"),
    ("open-defences", "open defences", "未確定の変化"),
    ("variations", "variations", "変化"),
    ("needless-pieces", "needless pieces", "飾り駒"),
    ("other-pieces", "what the other pieces are for", "配置駒の意味"),
    ("tries", "tries, the hardest to refute first", "紛れ（逃れの難しい順）"),
    ("effort", "{n} nodes in {x} s", "{n}局面、{x}秒"),
    // How a line ends.
    ("mate-in", "mate in {n}", "まで{n}手"),
    ("nothing-left", "nothing left over", "駒余りなし"),
    ("some-left", "with pieces left over", "駒余り"),
    ("left", "left over: {h}", "{h}余り"),
    ("bounded", "not proved to be best play", "最善かは未確定"),
    ("bare", "one line of the proof, whose length tells nothing", "詰み手順の一例で、手数は当てになりません"),
    ("unfinished", "it mates, but the line is still open", "詰みますが、手順は未確定"),
    ("rejoins", "and so on, as in the main line", "以下作意同様"),
    ("open", "still open", "未確定"),
    ("cut-short", "its own variations are still open", "この先の変化は未確定"),
    ("escape", "the king escapes", "（逃れ）"),
    ("only-escape", "the only escape", "（唯一の逃れ）"),
    ("likewise", "likewise {d}", "{d}でも同様"),
    ("also-mates", "other mates begin with {d}", "{d}でも詰みます"),
    // Findings.
    ("ply", "ply {p}", "{p}手目"),
    ("suspected", "suspected {k}", "{k}の疑い"),
    ("try", "try", "紛れ"),
    ("leads-back", "leading back to the main line, and then mating by this cook or its like: {x}", "{x}も、作意に戻ってこの筋の余詰で詰みます"),
    ("move-at", "{m} at ply {p}", "{p}手目{m}"),
    ("left-in-hand", "left in hand: {h}", "{h}余り"),
    ("move-order", "the same moves in another order (tejun-zengo)", "手順前後"),
    ("longer-defence", "another defence then lasts longer", "ただし他の受けで長くなります"),
    ("cooked", "this line has a cook at ply {p}: {m}", "この順には{p}手目{m}の余詰があります"),
    ("unclassified", "it mates, but may yet prove to be tolerated", "迂回や非限定の可能性も残ります"),
    ("other-length", "the mate takes {n} plies, not the stated {p}", "{p}手詰とありますが、{n}手詰です"),
    ("not-mate", "it does not end in mate", "詰上りになっていません"),
    ("at-ply", "at ply {p},", "{p}手目、"),
    ("no-check", "the move gives no check", "王手ではありません"),
    ("this-escapes", "this defence escapes", "この受けで逃れます"),
    ("lets-escape", "after {m} at ply {p} the king escapes by {d}", "{p}手目{m}は{d}で逃れます"),
    // Blocks.
    ("only-far-block", "a block, away from the king, the only piece that lasts", "限定中合"),
    ("block", "a block", "合駒"),
    ("far-block", "away from the king", "中合"),
    ("moved-block", "by a piece on the board", "移動合"),
    ("only-block", "the only piece that lasts", "限定合"),
    ("futile", "futile blocks at ply", "無駄合："),
    ("sending-back", "blocks that only send the attacker back, taken as futile, at ply", "原形復帰型の無駄合："),
    ("routine", "routine equal defences at ply", "最終応手・合駒の非限定："),
    ("listed-ply", "{p}", "{p}手目"),
    // Themes. Their names are beside the code that reads them.
    ("themes", "themes", "手筋・条件"),
    ("theme-at", "{x}: ply {y}", "{x}：{y}"),
    ("theme-open", "{x}: still open at ply {y}", "{x}かは未確定：{y}"),
    ("themes-need-line", "the themes of the line are open until that is proved", "手順の手筋は、作意が確定するまで分かりません"),
    // What is open.
    ("no-mate-within", "no mate within {n} plies", "{n}手以内の詰みなし"),
    ("likely-defence", "{m} looks the best defence", "受けは{m}が有力"),
    ("more", "and {n} more", "ほか{n}手"),
    // The pieces.
    ("none", "none.", "なし"),
    ("none-yet", "none found, but some are still open.", "見つかりませんが、未確定の駒があります。"),
    ("stands", "without {x}, the main line stands with no new finding.", "{x}は、なくても作意が変わらず、新たな余詰やキズも生じません。"),
    ("piece-open", "without {x}, the outcome is still open", "{x}：未確認"),
    ("without", "without {x},", "{x}がないと"),
    ("invalid", "the position is invalid", "局面が成立しない"),
    ("no-mate", "no mate", "不詰"),
    ("shorter", "a shorter mate", "早詰"),
    ("other-line-from", "another line from ply {p}", "{p}手目から作意が変わる"),
    ("other-line", "another line", "作意が変わる"),
    ("cooked-equal", "an equal defence whose line has a cook at ply {p}", "{p}手目に余詰のある変同"),
    ("new-cook", "a cook at ply {p}", "{p}手目に余詰"),
    ("new-finding", "{k} at ply {p}", "{p}手目に{k}"),
];

#[rustfmt::skip]
pub(super) const KINDS: &[(&str, &str, &str)] = &[
    ("hayazume", "a shorter mate (hayazume)", "早詰"),
    ("yozume", "a cook (yozume)", "余詰"),
    ("koma-amari", "pieces left over (koma-amari)", "駒余り"),
    ("bad-solution", "a faulty solution", "作意不備"),
    ("final-move", "another last move", "最終手余詰"),
    ("dual", "a dual", "非限定"),
    ("detour", "a detour", "迂回"),
    ("hendou", "an equal defence (hendou)", "変同"),
    ("henchou", "a longer defence (henchou)", "変長"),
    ("mirror", "the mirror image", "左右対称"),
];

/// `text` without its spaces, and without the capital of a first word. A move keeps its capital.
pub(super) fn plain(text: &str) -> String {
    let mut text: String = text.split_whitespace().collect();
    if matches!(text.as_bytes(), [_, second, ..] if second.is_ascii_lowercase() && *second != b'x') {
        text[..1].make_ascii_lowercase();
    }
    text
}

/// The texts in the holes of a phrase.
#[derive(Default)]
pub(super) struct Holes<'t>(HashMap<char, &'t str>);

impl<'t> Holes<'t> {
    pub(super) fn text(&self, hole: char) -> &'t str {
        self.0[&hole]
    }

    pub(super) fn kind(&self) -> &'static str {
        KINDS.iter().find(|kind| kind.0 == self.text('k')).unwrap().0
    }

    pub(super) fn number(&self, hole: char) -> usize {
        self.0[&hole].parse().unwrap()
    }
}

/// One of the two languages.
#[derive(Clone, Copy)]
pub(super) struct Grammar {
    pub(super) is_japanese: bool,
}

impl Grammar {
    fn wording(self, &(_, english, japanese): &(&str, &str, &str)) -> String {
        plain(if self.is_japanese { japanese } else { english })
    }

    /// The name of the kind of finding that `text` begins with, and the text after it.
    pub(super) fn kind(self, text: &str) -> Option<(&'static str, &str)> {
        KINDS.iter().find_map(|kind| Some((kind.0, text.strip_prefix(&self.wording(kind))?)))
    }

    /// The holes of the phrase `name` if `text` begins with it, and the text after it.
    pub(super) fn phrase<'t>(self, name: &str, text: &'t str) -> Option<(Holes<'t>, &'t str)> {
        let wording = self.wording(PHRASES.iter().find(|it| it.0 == name).expect(name));
        let mut parts = wording.split('{');
        let mut rest = text.strip_prefix(parts.next()?)?;
        let mut holes = Holes::default();
        for part in parts {
            let (hole, literal) = (part.chars().next()?, &part[2..]);
            let (value, after) = match hole {
                'k' => self.kind(rest)?,
                'n' | 'p' => rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len())),
                's' => rest.split_at_checked(2).filter(|(square, _)| square.is_ascii())?,
                _ if literal.is_empty() => {
                    rest.split_at(rest.find([';', '(', ')', '（']).unwrap_or(rest.len()))
                }
                _ => rest.split_at(rest.find(literal)?),
            };
            holes.0.insert(hole, Some(value).filter(|it| !it.is_empty())?);
            rest = after.strip_prefix(literal)?;
        }
        Some((holes, rest))
    }
}
