//! Why a program cannot take part.

use crate::matches::player::Fault;

/// Why a program cannot take part in a match. The messages call the program "it".
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum UciError {
    /// The command has no words.
    #[error("that is not a command line")]
    NoCommand,
    /// The program did not start, or did not get through the handshake.
    #[error("it did not answer as a UCI engine")]
    NoAnswer(#[source] Fault),
    /// It has no such option.
    #[error("it offers no option `{name}`, but only: {}", offered.join(", "))]
    UnknownOption {
        /// The name that was asked for.
        name: String,
        /// The names that it has.
        offered: Vec<String>,
    },
    /// An option takes a number in a range, and got something else.
    #[error("{name} takes a whole number from {least} to {most}")]
    NotInRange {
        /// The option.
        name: String,
        /// Its least value.
        least: i64,
        /// Its greatest value.
        most: i64,
    },
    /// This option is a switch, and got something else.
    #[error("{0} takes true or false")]
    NotBoolean(String),
    /// `UCI_Variant` would give it other rules than those of the openings.
    #[error("the referee must know the rules too, so give them with the openings")]
    RulesAsOption,
    /// It answered an option with `info string option refused:` and this cause.
    #[error("it refused an option: {0}")]
    Refused(String),
}
