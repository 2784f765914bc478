//! The pieces that go by name.

use super::Piece;

/// Names that mean several pieces, with those that the notation can express.
const AMBIGUOUS: [(&str, &str); 5] = [
    ("dragon", "dragon-king (RF) or dragon-horse (BW) of shogi, or QN in Musketeer chess"),
    ("elephant", "A in shatranj, nA in xiangqi, nZ in janggi, or RN in Seirawan chess"),
    ("hawk", "BN in Seirawan chess, or ADGH in Musketeer chess"),
    ("horse", "N in chess, nN in xiangqi, or dragon-horse (BW) in shogi"),
    ("unicorn", "NC in Musketeer chess, or BN0 in Unicorn chess"),
];

/// Stored FENs and addresses call these pieces X, Y or Z, so their names must give them no letter.
/// A name for a piece that has had none belongs here too.
const WITHOUT_INITIAL: &[&str] = &[
    "alfil-rider",
    "antelope",
    "bishop-hopper",
    "bishoplion",
    "camel-rider",
    "dabbaba-rider",
    "flamingo",
    "frog",
    "leo",
    "lion",
    "moa",
    "nao",
    "nightrider-hopper",
    "okapi",
    "rook-hopper",
    "rooklion",
    "threeleaper",
    "tripper",
    "zebra-rider",
];

impl Piece {
    /// The pieces that go by name, with their notation. A piece's first name is its usual one.
    pub const NAMES: &[(&str, &str)] = &[
        ("queen", "Q"),
        ("rook", "R"),
        ("bishop", "B"),
        ("knight", "N"),
        ("pawn", "P"),
        ("alfil", "A"),
        ("alfil-rider", "A0"),
        ("alibaba", "AD"),
        ("amazon", "QN"),
        ("antelope", "(3,4)"),
        ("archbishop", "BN"),
        ("bede", "BD"),
        ("bishop-hopper", "gB"),
        ("bishoplion", "pB"),
        ("bison", "CZ"),
        ("buffalo", "NCZ"),
        ("camel", "C"),
        ("camel-rider", "C0"),
        ("cannon", "mRcpR"),
        ("cardinal", "BN"),
        ("centaur", "WFN"),
        ("champion", "WAD"),
        ("chancellor", "RN"),
        ("charging-knight", "fhNbsWbF"),
        ("charging-rook", "fsRbWbF"),
        ("commoner", "WF"),
        ("dabbaba", "D"),
        ("dabbaba-rider", "D0"),
        ("dragon-horse", "BW"),
        ("dragon-king", "RF"),
        ("empress", "RN"),
        ("fad", "FAD"),
        ("ferz", "F"),
        ("fibnif", "fbNF"),
        ("flamingo", "(1,6)"),
        ("frog", "FH"),
        ("giraffe", "FX"),
        ("gnu", "NC"),
        ("gold", "WfF"),
        ("gold-general", "WfF"),
        ("grasshopper", "gQ"),
        ("gryphon", "FyafsF"),
        ("griffin", "FyafsF"),
        ("half-duck", "HFD"),
        ("kirin", "FD"),
        ("lance", "fR"),
        ("leo", "mQcpQ"),
        ("lion", "pQ"),
        ("man", "WF"),
        ("mann", "WF"),
        ("manticore", "WyafsW"),
        ("mao", "nN"),
        ("marshall", "RN"),
        ("moa", "afsF"),
        ("nao", "mN0cpN0"),
        ("nightrider", "N0"),
        ("nightrider-hopper", "gN0"),
        ("okapi", "NZ"),
        ("pao", "mRcpR"),
        ("phoenix", "WA"),
        ("princess", "BN"),
        ("rook-hopper", "gR"),
        ("rooklion", "pR"),
        ("short-rook", "R4"),
        ("silver", "FfW"),
        ("silver-general", "FfW"),
        ("squirrel", "NAD"),
        ("threeleaper", "H"),
        ("tripper", "G"),
        ("vao", "mBcpB"),
        ("waffle", "WA"),
        ("wazir", "W"),
        ("wildebeest", "NC"),
        ("wizard", "FC"),
        ("woody-rook", "WD"),
        ("zebra", "Z"),
        ("zebra-rider", "Z0"),
    ];

    /// A well-known name of a piece that moves so, if there is one.
    pub fn name(&self) -> Option<&'static str> {
        entry_of(self).map(|entry| entry.name)
    }

    /// The letter that the piece takes in a FEN, if that is free.
    pub(crate) fn initial(&self) -> Option<char> {
        let name = self.name().filter(|name| !WITHOUT_INITIAL.contains(name))?;
        name.chars().next().map(|initial| initial.to_ascii_uppercase())
    }

    pub(super) fn named(text: &str) -> Option<Piece> {
        let text = text.trim();
        // `fAD` is notation, and another piece than the Fad.
        let mixed_case = text.starts_with(char::is_lowercase) && text.contains(char::is_uppercase);
        let wanted = plain(text);
        let entry = entries().find(|entry| !mixed_case && plain(entry.name) == wanted)?;
        Some(Piece { given_name: Some(entry.name), ..Piece::from_betza(entry.betza).ok()? })
    }
}

/// A row of [`Piece::NAMES`].
pub(super) struct Entry {
    pub(super) name: &'static str,
    pub(super) betza: &'static str,
}

pub(super) fn entries() -> impl Iterator<Item = Entry> {
    Piece::NAMES.iter().map(|&(name, betza)| Entry { name, betza })
}

/// The usual name and notation of a piece that moves so.
pub(super) fn entry_of(piece: &Piece) -> Option<Entry> {
    let is_alike = |betza| Piece::from_betza(betza).is_ok_and(|named| named == *piece);
    entries().find(|entry| is_alike(entry.betza))
}

/// What to tell one who gives a name that is read here, but is well known for another piece too.
pub(super) fn remark(name: &str) -> Option<&'static str> {
    (name == "lion").then_some(
        "lion here means pQ, the hopper of chess problems; the lion of chu shogi, which can capture twice in a move, is not supported",
    )
}

/// The pieces that a name may mean, if it has no usual one.
pub(super) fn meanings(text: &str) -> Option<&'static str> {
    let wanted = plain(text);
    AMBIGUOUS.iter().find(|&&(name, _)| name == wanted).map(|&(_, meanings)| meanings)
}

fn plain(name: &str) -> String {
    name.replace([' ', '-', '_'], "").to_ascii_lowercase()
}

/// The name that a text is most likely a misspelling of. A word that differs in more than one letter
/// in four is more likely another piece, as the zebu is no zebra.
pub(super) fn nearest(text: &str) -> Option<&'static str> {
    let text = plain(text);
    let most_slips = (text.len() / 4).min(2);
    let distances =
        entries().map(|entry| (strsim::osa_distance(&text, &plain(entry.name)), entry.name));
    distances.min().filter(|&(distance, _)| distance <= most_slips).map(|(_, name)| name)
}
