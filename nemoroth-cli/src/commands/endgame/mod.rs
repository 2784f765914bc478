//! `nemoroth endgame`: the king endings of chess and fairy chess.

mod compare;
mod diagram;
mod highlights;
mod input;
mod limit;
mod make;
mod material;
mod picture;
mod practice;
mod probe;
mod resources;
mod session;
mod source;
mod stats;
mod survey;
mod svg;

use anyhow::Result;
use clap::Subcommand;
use nemoroth_endgame::Piece;

use crate::output::say;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nemoroth endgame stats bishop knight --board 10x10
  nemoroth endgame stats queen vs rook
  nemoroth endgame compare rook archbishop champion --board 8x8,10x10
  nemoroth endgame probe '8/8/8/4k3/8/8/8/1A2K3 w' --piece A=BN
  nemoroth endgame practice rook --mate-in 5
  nemoroth endgame material '8/8/8/4k3/8/3K4/8/1N4N1 w' --rule fide")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Find whether some pieces beat a bare king or other pieces, and how soon
    Stats(stats::Args),
    /// Set many endings on several boards side by side
    Compare(compare::Args),
    /// Find which named pieces mate alone, and which pairs of the minor ones
    Survey(survey::Args),
    /// List an ending's mutual zugzwangs
    Zugzwangs(highlights::ZugzwangArgs),
    /// List an ending's longest mates with their moves, also as PGN
    Longest(highlights::LongestArgs),
    /// Draw a position as SVG
    Diagram(svg::Args),
    /// Look up a position: its distance to mate and the value of each move
    Probe(probe::Args),
    /// Play an ending against perfect play
    #[command(alias = "practise")]
    Practice(practice::Args),
    /// Judge whether a position is dead, or its material too little to mate
    Material(material::Args),
    /// Make every ending of chess up to so many men into a tablebase, and give their totals
    Make(make::Args),
    /// List the pieces that go by name, with their Betza notation
    Pieces,
}

pub fn run(args: &Args) -> Result<()> {
    match &args.command {
        Command::Stats(args) => stats::run(args),
        Command::Compare(args) => compare::run(args),
        Command::Survey(args) => survey::run(args),
        Command::Zugzwangs(args) => highlights::zugzwangs(args),
        Command::Longest(args) => highlights::longest(args),
        Command::Diagram(args) => svg::run(args),
        Command::Probe(args) => probe::run(args),
        Command::Practice(args) => practice::run(args),
        Command::Material(args) => material::run(args),
        Command::Make(args) => make::run(args),
        Command::Pieces => {
            Ok(Piece::NAMES.iter().try_for_each(|(name, betza)| say!("{name:<18}{betza}"))?)
        }
    }
}
