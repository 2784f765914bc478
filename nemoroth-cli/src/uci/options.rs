//! The options that `uci` lists and `setoption` sets.

use std::{iter, ops::RangeInclusive, path::Path, time::Duration};

use anyhow::{Context, Result, bail};
use nemoroth_core::Rules;
use nemoroth_search::book::SharedBook;
use nemoroth_search::{Clock, Engine, Level, Network, Options};

const HASH: RangeInclusive<usize> = 1..=Options::MAX_HASH_MB;
const THREADS: RangeInclusive<usize> = 1..=Options::MAX_THREADS;
const LINES: RangeInclusive<usize> = 1..=Options::MAX_LINES;
const OVERHEAD: RangeInclusive<usize> = 0..=5000;
const USUAL_ELO: u32 = 1500;
/// How the protocol writes a string option that holds nothing.
const EMPTY: &str = "<empty>";

fn levels() -> RangeInclusive<usize> {
    Level::MIN.get().into()..=Level::MAX.get().into()
}

fn ratings() -> RangeInclusive<usize> {
    Level::MIN.elo() as usize..=Level::MAX.elo() as usize
}

/// The variants that a GUI is offered. Other combinations of options are understood too.
fn variants() -> Vec<String> {
    let named = Rules::OPTIONS.iter().chain(Rules::SETS).map(|it| format!("nemoroth-{}", it.name));
    iter::once("nemoroth".to_owned()).chain(named).collect()
}

/// The lines that list the options.
pub fn announcements() -> Vec<String> {
    let spin = |name: &str, default: usize, range: RangeInclusive<usize>| {
        let (min, max) = range.into_inner();
        format!("option name {name} type spin default {default} min {min} max {max}")
    };
    let check = |name: &str| format!("option name {name} type check default false");
    let defaults = Options::default();
    let variants = variants().join(" var ");
    vec![
        spin("Threads", defaults.threads, THREADS),
        spin("Hash", defaults.hash_mb, HASH),
        "option name Clear Hash type button".to_owned(),
        spin("MultiPV", defaults.lines, LINES),
        spin("Level", defaults.level.get().into(), levels()),
        spin("Move Overhead", Settings::default().overhead.as_millis() as usize, OVERHEAD),
        check("Ponder"),
        check("OwnBook"),
        format!("option name BookFile type string default {EMPTY}"),
        format!("option name EvalFile type string default {EMPTY}"),
        check("UCI_LimitStrength"),
        spin("UCI_Elo", USUAL_ELO as usize, ratings()),
        check("UCI_ShowWDL"),
        format!("option name UCI_Variant type combo default nemoroth var {variants}"),
    ]
}

/// The options that the engine does not keep itself.
pub struct Settings {
    /// `Move Overhead`
    pub overhead: Duration,
    /// `UCI_Variant`
    pub variant: Rules,
    /// `UCI_ShowWDL`
    pub show_wdl: bool,
    book: BookChoice,
    strength: Strength,
}

/// The options that set the engine's level between them, in whatever order a GUI sends them.
struct Strength {
    /// `Level`
    level: Level,
    /// `UCI_LimitStrength`
    is_limited: bool,
    /// `UCI_Elo`
    elo: u32,
}

impl Strength {
    fn in_force(&self) -> Result<Level> {
        Ok(if self.is_limited { Level::from_elo(self.elo)? } else { self.level })
    }
}

impl Default for Settings {
    fn default() -> Self {
        let overhead = Clock::new(Duration::ZERO, Duration::ZERO).overhead;
        let strength = Strength { level: Level::MAX, is_limited: false, elo: USUAL_ELO };
        Self {
            overhead,
            variant: Rules::STANDARD,
            show_wdl: false,
            book: BookChoice::default(),
            strength,
        }
    }
}

impl Settings {
    /// Obeys `setoption`. The loaders get the path that `EvalFile` or `BookFile` is set to.
    pub fn set(
        &mut self,
        arguments: &str,
        engine: &mut Engine,
        load_network: impl FnOnce(&Path) -> Result<Network>,
        load_book: impl FnOnce(&Path) -> Result<SharedBook>,
    ) -> Result<()> {
        let Assignment { name, typed } =
            Assignment::read(arguments).context("expected `setoption name NAME value X`")?;
        let value = typed.to_ascii_lowercase();
        let check = || value.parse::<bool>().ok().context(format!("{name} takes true or false"));
        let spin = |range: RangeInclusive<usize>| {
            value.parse().ok().filter(|number| range.contains(number)).with_context(|| {
                format!("{name} takes a whole number from {} to {}", range.start(), range.end())
            })
        };
        let mut options = engine.options().clone();
        match name.as_str() {
            "threads" => options.threads = spin(THREADS)?,
            "hash" => options.hash_mb = spin(HASH)?,
            "multipv" => options.lines = spin(LINES)?,
            "level" => self.strength.level = Level::new(spin(levels())?.try_into()?)?,
            "uci_limitstrength" => self.strength.is_limited = check()?,
            "uci_elo" => self.strength.elo = spin(ratings())?.try_into()?,
            "clear hash" => engine.clear(),
            "move overhead" => self.overhead = Duration::from_millis(spin(OVERHEAD)?.try_into()?),
            // Listed only so that GUIs offer pondering; `go ponder` works either way.
            "ponder" => _ = check()?,
            "ownbook" => self.book.own_book = Some(check()?),
            "bookfile" => {
                let is_named = !matches!(value.as_str(), "" | EMPTY);
                engine.set_book(is_named.then(|| load_book(Path::new(typed))).transpose()?);
                self.book.has_file = is_named;
            }
            "evalfile" if matches!(value.as_str(), "" | EMPTY) => {
                engine.set_network(Network::default())
            }
            "evalfile" => engine.set_network(load_network(Path::new(typed))?),
            "uci_showwdl" => self.show_wdl = check()?,
            "uci_variant" => match Rules::of_variant(&value) {
                Some(Ok(rules)) => self.variant = rules,
                _ => bail!("unknown variant `{value}`: choose {}", variants().join(" or ")),
            },
            _ => bail!("unknown option `{name}`"),
        }
        options.book = self.book.own_book.unwrap_or(self.book.has_file);
        options.level = self.strength.in_force()?;
        Ok(engine.set_options(options)?)
    }

    /// Whether `OwnBook` keeps the engine from the book that `BookFile` names.
    pub fn shuns_book_file(&self) -> bool {
        self.book.has_file && self.book.own_book == Some(false)
    }
}

/// A `BookFile` is used unless `OwnBook` has been set to false, so that naming it is enough.
#[derive(Default)]
struct BookChoice {
    /// None until it is set.
    own_book: Option<bool>,
    has_file: bool,
}

/// The arguments of `setoption`.
struct Assignment<'a> {
    /// In small letters.
    name: String,
    /// The value as it was typed, since it may be a path.
    typed: &'a str,
}

impl<'a> Assignment<'a> {
    fn read(arguments: &'a str) -> Option<Self> {
        let lowered = arguments.to_ascii_lowercase();
        let (head, tail) = lowered.split_once("value").unwrap_or((&lowered, ""));
        let words: Vec<&str> = head.split_whitespace().collect();
        let name = words.strip_prefix(&["name"])?.join(" ");
        let typed = arguments[arguments.len() - tail.len()..].trim();
        Some(Self { name, typed })
    }
}
