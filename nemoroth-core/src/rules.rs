//! Rule options. Every front end draws on the one list here.

use std::fmt;
use std::ops::BitOr;
use std::str::FromStr;

use crate::ParseError;

/// The rule options of a game. They travel with a [`Position`](crate::Position) and its FEN.
///
/// ```
/// use nemoroth_core::Rules;
///
/// let rules: Rules = "any-relief, Clockwise".parse()?;
/// assert_eq!(rules, Rules::CLOCKWISE | Rules::ANY_RELIEF);
/// assert_eq!(rules.to_string(), "clockwise,any-relief");
/// assert!(Rules::AZGOROTH.contains(rules));
/// # Ok::<(), nemoroth_core::ParseError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rules {
    /// Betza's own rule: a move that ends in a Ghast's range must end further from it, where the
    /// standard rule also allows the same distance.
    pub strict_flight: bool,
    /// A bit for each of the other options.
    others: u8,
}

/// A rule option, or a set of them that has a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct RuleOption {
    /// What a FEN calls it.
    pub name: &'static str,
    /// Whose reading of the game it is.
    pub source: &'static str,
    /// What it changes, in a sentence.
    pub description: &'static str,
    /// The standard rules with just this change.
    pub rules: Rules,
}

impl Rules {
    /// No option.
    pub const STANDARD: Rules = Rules::from_bits(0);
    /// The option `strict-flight`.
    pub const STRICT_FLIGHT: Rules = Rules::from_bits(1);
    /// The option `clockwise`.
    pub const CLOCKWISE: Rules = Rules::from_bits(1 << 1);
    /// The option `any-relief`.
    pub const ANY_RELIEF: Rules = Rules::from_bits(1 << 2);
    /// The option `push-saves`.
    pub const PUSH_SAVES: Rules = Rules::from_bits(1 << 3);
    /// The option `stone-promotes`.
    pub const STONE_PROMOTES: Rules = Rules::from_bits(1 << 4);
    /// The option `bold-promotion`.
    pub const BOLD_PROMOTION: Rules = Rules::from_bits(1 << 5);
    /// The set `azgoroth`.
    pub const AZGOROTH: Rules = Rules::from_bits(
        Self::STRICT_FLIGHT.bits()
            | Self::CLOCKWISE.bits()
            | Self::ANY_RELIEF.bits()
            | Self::STONE_PROMOTES.bits(),
    );

    /// Every option, in the order of a FEN. The list grows only at its end.
    pub const OPTIONS: &'static [RuleOption] = &[
        RuleOption {
            name: "strict-flight",
            source: "Betza",
            description: "A move that ends in a Ghast's range must end further from it.",
            rules: Self::STRICT_FLIGHT,
        },
        RuleOption {
            name: "clockwise",
            source: "Azgoroth",
            description: "A scream pushes one square at a time, clockwise from the neighbour \
                nearer rank 8, and gazes strike after each push.",
            rules: Self::CLOCKWISE,
        },
        RuleOption {
            name: "any-relief",
            source: "Azgoroth",
            description: "Easing any one of a piece's compulsions saves it.",
            rules: Self::ANY_RELIEF,
        },
        RuleOption {
            name: "push-saves",
            source: "Moussambani",
            description: "A push from ichor onto ichor, or from a crowd into a crowd, counts as \
                leaving it.",
            rules: Self::PUSH_SAVES,
        },
        RuleOption {
            name: "stone-promotes",
            source: "Azgoroth",
            description: "A Human's statue that is pushed to its far rank becomes a live Zombie.",
            rules: Self::STONE_PROMOTES,
        },
        RuleOption {
            name: "bold-promotion",
            source: "Betza",
            description: "No Ghast bars a Human's step onto its far rank.",
            rules: Self::BOLD_PROMOTION,
        },
    ];

    /// The names that stand for several options on input.
    pub const SETS: &'static [RuleOption] = &[RuleOption {
        name: "azgoroth",
        source: "Azgoroth",
        description: "The rules that Azgoroth gives for his browser game.",
        rules: Self::AZGOROTH,
    }];

    /// Whether these rules have every option of the others.
    #[inline(always)]
    pub const fn contains(self, other: Rules) -> bool {
        (self.strict_flight | !other.strict_flight) & (self.others & other.others == other.others)
    }

    /// The options that these rules have.
    pub fn options(self) -> impl Iterator<Item = &'static RuleOption> {
        Self::OPTIONS.iter().filter(move |option| self.contains(option.rules))
    }

    /// Every combination of the options, the standard rules first.
    pub fn all() -> impl ExactSizeIterator<Item = Rules> + Clone {
        (0..1 << Self::OPTIONS.len()).map(Self::from_bits)
    }

    /// The rules as a number, as C has them: bit `n` stands for option `n` of
    /// [`OPTIONS`](Self::OPTIONS).
    #[inline(always)]
    pub const fn bits(self) -> u32 {
        self.strict_flight as u32 | (self.others as u32) << 1
    }

    pub(crate) const fn from_bits(bits: u32) -> Rules {
        Rules { strict_flight: bits & 1 == 1, others: (bits >> 1) as u8 }
    }

    /// An option that a text speaks of and these rules lack. A set's name may also be a player's,
    /// so it counts only in a text about rules.
    pub(crate) fn lacks_option_in(self, text: &str) -> Option<Rules> {
        let text = text.to_lowercase().replace([' ', '_'], "-");
        let sets = if text.contains("rule") { Self::SETS } else { &[] };
        let named = sets.iter().chain(Self::OPTIONS).filter(|option| text.contains(option.name));
        named.map(|option| option.rules).find(|&rules| !self.contains(rules))
    }

    /// The rules that a variant's name stands for, such as `nemoroth-strict-flight` or `The Game of
    /// Nemoroth`. `None` is another game, and an error an option that is not known.
    ///
    /// ```
    /// use nemoroth_core::Rules;
    ///
    /// let named = Rules::of_variant("Nemoroth-Strict-Flight");
    /// assert_eq!(named.and_then(Result::ok), Some(Rules::STRICT_FLIGHT));
    /// assert!(Rules::of_variant("Crazyhouse").is_none());
    /// ```
    pub fn of_variant(name: &str) -> Option<Result<Rules, ParseError>> {
        let name = name.to_lowercase();
        let Some((before, after)) = name.split_once("nemoroth") else {
            // An option's name tells the game too, but `Standard` is what chess sites call chess.
            return name.parse().ok().filter(|&rules| rules != Self::STANDARD).map(Ok);
        };
        let options = after.trim_matches(|c: char| !c.is_alphanumeric());
        let rules = if options.is_empty() { Ok(Self::STANDARD) } else { options.parse() };
        before.chars().last().is_none_or(char::is_whitespace).then_some(rules)
    }
}

/// The options of both.
impl BitOr for Rules {
    type Output = Rules;

    fn bitor(self, other: Rules) -> Rules {
        Rules::from_bits(self.bits() | other.bits())
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.options().map(|option| option.name).collect();
        if names.is_empty() { f.pad("standard") } else { f.pad(&names.join(",")) }
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rules({self})")
    }
}

/// Reads the names of options and sets, separated by commas; `standard` names none.
impl FromStr for Rules {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Rules, ParseError> {
        let refusal = |item: &str| {
            let names: Vec<_> = Self::OPTIONS.iter().chain(Self::SETS).map(|it| it.name).collect();
            ParseError::new(item, format!("a rule option ({}, or standard)", names.join(", ")))
        };
        let items = text.split(',').map(str::trim).filter(|item| !item.is_empty());
        let mut read = items.map(|item| read_names(item).ok_or_else(|| refusal(item)));
        let first = read.next().ok_or_else(|| refusal(text))??;
        read.try_fold(first, |rules, more| Ok(rules | more?))
    }
}

/// People also write `Strict Flight`, and a variant's name has no room for commas.
fn read_names(text: &str) -> Option<Rules> {
    let squeezed = |text: &str| text.to_ascii_lowercase().replace([' ', '-', '_', '+'], "");
    let listed = Rules::OPTIONS.iter().chain(Rules::SETS).map(|it| (squeezed(it.name), it.rules));
    let plain = ["standard", "muller", "nemoroth"].map(|name| (name.to_owned(), Rules::STANDARD));
    let known: Vec<_> = listed.chain(plain).collect();
    let mut rest = &squeezed(text)[..];
    let mut rules = Rules::STANDARD;
    loop {
        let (name, named) = known.iter().find(|(name, _)| rest.starts_with(name))?;
        rest = &rest[name.len()..];
        rules = rules | *named;
        if rest.is_empty() {
            return Some(rules);
        }
    }
}
