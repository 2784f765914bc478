//! `nemoroth endgame diagram`: a position as an SVG picture.

use std::path::PathBuf;

use anyhow::Result;
use nemoroth_endgame::Position;

use super::input::PositionArgs;
use crate::files::{Destination, Format};
use crate::output::say;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nemoroth endgame diagram '8/8/8/4k3/8/8/8/1A2K3 w' --piece A=BN --output archbishop.svg")]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,

    /// Put Black at the bottom
    #[arg(long)]
    flip: bool,

    /// Write the picture to a file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let position = Position::with_any_kings(&args.position.fen())?;
    let svg = position.svg(&args.position.legend()?, args.flip)?;
    match &args.output {
        Some(path) => Destination::new(path, Format::Svg, [])?.write(&svg),
        None => Ok(say!("{}", svg.trim_end())?),
    }
}
