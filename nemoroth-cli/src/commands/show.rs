//! `nemoroth show`: a position as text, SVG or JSON.

use std::path::PathBuf;

use anyhow::Result;
use nemoroth_core::Game;
use serde_json::{Value, json};

use crate::files::{Destination, Format};
use crate::input::GameArgs;
use crate::output::{self, say};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nemoroth show examples/fools-mate.txt
  nemoroth show examples/fools-mate.txt --ply 3 --output board.svg
  nemoroth show --fen '8/8/2(HpbM)5/8/4dL3/W7/8/8 b a1:10,a2:10 14' --flip")]
pub struct Args {
    /// Draw an SVG picture
    #[arg(long)]
    svg: bool,

    /// Put Black at the bottom
    #[arg(long)]
    flip: bool,

    /// Write the diagram to a file; a name that ends in .svg implies --svg
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Print one JSON object
    #[arg(long, conflicts_with_all = ["svg", "flip", "output"])]
    json: bool,

    #[command(flatten)]
    game: GameArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let game = args.game.load()?;
    let diagram = output::diagram(&game, args.flip);
    if let Some(path) = &args.output {
        let is_svg = args.svg || Format::ending(path) == "svg";
        let format = if is_svg { Format::Svg } else { Format::TextDiagram };
        let text = if is_svg { diagram.svg() } else { diagram.text() };
        Destination::new(path, format, args.game.file.as_deref())?.write(&text)?;
    } else if args.json {
        say!("{}", to_json(&game))?;
    } else if args.svg {
        say!("{}", diagram.svg().trim_end())?;
    } else {
        output::board(&game, args.flip)?;
        say!("FEN: {}", game.position())?;
    }
    Ok(())
}

fn to_json(game: &Game) -> Value {
    let position = game.position();
    json!({
        "fen": position,
        "turn": position.turn(),
        "compelled": position.compelled(position.turn()),
        "outcome": game.outcome(),
    })
}
