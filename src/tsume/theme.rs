//! The themes by name, and a user's choice among them.

use std::str::FromStr;

use strum::{IntoStaticStr, VariantArray, VariantNames};

use crate::format::Excerpt;

/// Something that happens in a work. `docs/rules.md` defines each one, with a position.
///
/// It parses from its English name, its Japanese one, or that in Latin letters.
///
/// ```
/// use kanju::themes::Theme;
///
/// for name in ["double-check", "Double check", "両王手", "ryoute"] {
///     assert_eq!(name.parse(), Ok(Theme::DoubleCheck));
/// }
/// assert_eq!("sacrifise".parse::<Theme>().unwrap_err().nearest, Some("sacrifice"));
/// ```
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    IntoStaticStr,
    VariantArray,
    VariantNames,
    serde::Deserialize,
    serde::Serialize,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Theme {
    /// A check takes nothing, and its piece is taken at once (捨駒).
    Sacrifice,
    /// A check takes a piece (駒取り).
    Capture,
    /// Either side declines to promote (不成).
    Narazu,
    /// The attacker declines to promote (攻方不成).
    AttackerNarazu,
    /// The defender declines to promote (玉方不成).
    DefenderNarazu,
    /// A check gets round the ban on mate by a dropped pawn (打歩詰回避).
    Uchifuzume,
    /// The defender blocks (合駒).
    Aigoma,
    /// A block is dropped away from the king (中合).
    Chuai,
    /// A piece on the board blocks (移動合).
    Idoai,
    /// Only one kind of piece lasts longest as a block (限定合).
    GenteiAi,
    /// Two pieces check at once (両王手).
    DoubleCheck,
    /// A move uncovers a check, and gives none itself (開き王手).
    DiscoveredCheck,
    /// The attacker gets rid of a piece of its own that is in the way (邪魔駒消去).
    Jamagoma,
    /// A rook, bishop or lance must be dropped on one square of its line (限定打).
    GenteiUchi,
    /// A piece goes back to the square that it has just left.
    Switchback,
    /// The attacker has two pieces on the board at mate (清涼詰).
    Seiryo,
    /// The king is mated in the centre (都詰).
    Miyako,
    /// A whole set on the board dwindles to the fewest pieces that can mate (煙詰).
    Smoke,
    /// The king is the only piece in the diagram (裸玉).
    BareKing,
    /// The king is the defender's only piece in the diagram (無防備).
    Undefended,
    /// Both kings are in the diagram (双玉).
    TwoKings,
}

impl Theme {
    /// Every theme, in the order in which they are listed.
    pub const ALL: &'static [Self] = <Self as VariantArray>::VARIANTS;

    /// Its name in JSON and in flags.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The wider theme of which it is a kind. A work that has this one has that one too.
    pub fn wider(self) -> Option<Self> {
        match self {
            Self::AttackerNarazu | Self::DefenderNarazu => Some(Self::Narazu),
            Self::Chuai | Self::Idoai | Self::GenteiAi => Some(Self::Aigoma),
            Self::BareKing => Some(Self::Undefended),
            _ => None,
        }
    }

    /// Whether the diagram alone shows it, so that it has no plies.
    pub fn is_of_diagram(self) -> bool {
        matches!(self, Self::BareKing | Self::Undefended | Self::TwoKings)
    }

    /// Whether it usually takes a search to prove that a line has it.
    pub fn needs_search(self) -> bool {
        matches!(self, Self::Uchifuzume | Self::GenteiAi | Self::Jamagoma | Self::GenteiUchi)
    }

    /// All that it is called, beginning with its [name](Theme::name).
    pub fn spellings(self) -> impl Iterator<Item = &'static str> {
        let others: &[&str] = match self {
            Self::Sacrifice => &["捨駒", "捨て駒", "sutegoma"],
            Self::Capture => &["駒取り", "駒取", "komatori"],
            Self::Narazu => &["不成", "ならず", "成らず", "不成り", "non-promotion", "declining to promote"],
            Self::AttackerNarazu => {
                &["攻方不成", "攻め方不成", "詰方不成", "the attacker declines to promote"]
            }
            Self::DefenderNarazu => {
                &["玉方不成", "受方不成", "受け方不成", "the defender declines to promote"]
            }
            Self::Uchifuzume => &[
                "打歩詰回避",
                "打歩詰打開",
                "打歩詰",
                "打ち歩詰め",
                "打歩",
                "打歩回避",
                "打歩打開",
                "avoiding mate by a dropped pawn",
            ],
            Self::Aigoma => &["合駒", "合い駒", "block", "interposition"],
            Self::Chuai => &["中合", "中合い", "chuuai", "chūai", "distant block"],
            Self::Idoai => &["移動合", "移動合い", "idouai", "idōai", "block by a piece on the board"],
            Self::GenteiAi => &["限定合", "限定合い", "the only block that lasts"],
            Self::DoubleCheck => &["両王手", "ryoute", "ryououte"],
            Self::DiscoveredCheck => &["開き王手", "空き王手", "あき王手", "アキ王手", "開王手", "akioute"],
            Self::Jamagoma => &[
                "邪魔駒消去",
                "邪魔駒",
                "じゃま駒消去",
                "じゃま駒",
                "clearance",
                "clearing away a piece that is in the way",
            ],
            Self::GenteiUchi => &["限定打", "限定打ち", "gentei-da", "drop at the only distance"],
            Self::Switchback => &["スイッチバック", "ｽｲｯﾁﾊﾞｯｸ"],
            Self::Seiryo => {
                &["清涼詰", "清涼詰め", "清涼", "seiryou", "seiryō", "seiryo-zume", "mate with two pieces"]
            }
            Self::Miyako => &["都詰", "都詰め", "都", "miyako-zume", "mate in the centre"],
            Self::Smoke => &["煙詰", "煙詰め", "煙", "kemuri", "kemuri-zume", "smoke mate"],
            Self::BareKing => &["裸玉", "裸玉図式", "hadaka", "hadaka-gyoku"],
            Self::Undefended => &["無防備", "無防備図式", "無防備玉", "muboubi", "mubobi", "undefended king"],
            Self::TwoKings => &["双玉", "双玉図式", "両玉", "sougyoku", "sogyoku"],
        };
        [self.name()].into_iter().chain(others.iter().copied())
    }
}

/// A name that no theme has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{name} is no theme; {}", self.hint())]
#[non_exhaustive]
pub struct UnknownTheme {
    /// The name.
    pub name: Excerpt,
    /// The name that is most like it, if one is like it at all.
    pub nearest: Option<&'static str>,
}

impl UnknownTheme {
    fn hint(&self) -> String {
        let names = <Theme as VariantNames>::VARIANTS.join(", ");
        match self.nearest {
            Some(nearest) => format!("did you mean {nearest}? The themes are {names}"),
            None => format!("the themes are {names}"),
        }
    }
}

impl FromStr for Theme {
    type Err = UnknownTheme;

    fn from_str(name: &str) -> Result<Self, UnknownTheme> {
        let letters = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        let name = Excerpt::from(name);
        let typed = letters(name.as_str());
        let mut nearest = None;
        // A name that has fewer than half its letters in common with the typed one is no help.
        let mut likeness = 0.49;
        for &theme in Self::ALL {
            for spelling in theme.spellings() {
                let known = letters(spelling);
                if known == typed {
                    return Ok(theme);
                }
                let own = strsim::normalized_damerau_levenshtein(&typed, &known);
                if own > likeness {
                    (nearest, likeness) = (Some(spelling), own);
                }
            }
        }
        Err(UnknownTheme { name, nearest })
    }
}

/// The themes that a work must have, and those that it must not. The default lets every work pass.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ThemeFilter {
    /// It must have all of these.
    pub with: Vec<Theme>,
    /// It must have none of these.
    pub without: Vec<Theme>,
}

impl ThemeFilter {
    /// A filter for the works that have all the themes `with`, and none of those `without`.
    pub fn new(with: impl IntoIterator<Item = Theme>, without: impl IntoIterator<Item = Theme>) -> Self {
        Self { with: with.into_iter().collect(), without: without.into_iter().collect() }
    }

    /// Whether it names no theme.
    pub fn is_empty(&self) -> bool {
        self.with.is_empty() && self.without.is_empty()
    }

    /// Each theme that it names, and whether that is wanted.
    pub fn demands(&self) -> impl Iterator<Item = (Theme, bool)> + '_ {
        self.with.iter().map(|&theme| (theme, true)).chain(self.without.iter().map(|&theme| (theme, false)))
    }

    /// A theme that is wanted and one that is not, if no work can have the first without the second.
    pub fn contradiction(&self) -> Option<(Theme, Theme)> {
        self.with.iter().find_map(|&wanted| {
            let implied = |&&it: &&Theme| it == wanted || Some(it) == wanted.wider();
            Some((wanted, *self.without.iter().find(implied)?))
        })
    }
}
