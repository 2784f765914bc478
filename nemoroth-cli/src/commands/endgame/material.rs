//! `nemoroth endgame material`: whether there is enough on the board to mate.

use anyhow::Result;
use nemoroth_endgame::json::Judged;
use nemoroth_endgame::{Color, DrawRule, Material, Verdict};
use serde_json::json;

use super::input::{PositionArgs, RuleArg};
use super::picture;
use super::resources::Resources;
use crate::output::{self, STRONG, say};

#[derive(clap::Args)]
#[command(after_help = "\
It judges the material, and then searches the positions that can follow for up to a second. What
cannot be judged, as when a table would pass --memory, counts as sufficient.

Examples:
  nemoroth endgame material '8/8/8/4k3/8/3K4/8/1N4N1 w' --rule fide
  nemoroth endgame material '4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 w'
  nemoroth endgame material '8/8/8/4k3/8/8/8/C3K3 w' --piece C=camel --json")]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,

    #[command(flatten)]
    draws: RuleArg,

    /// Judge the material alone, without the search for walls and forced captures
    #[arg(long)]
    no_search: bool,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    resources: Resources,
}

pub fn run(args: &Args) -> Result<()> {
    let fen = args.position.fen();
    let legend = args.position.legend()?;
    let position = fen.parse()?;
    let by_material = Resources::spend(&args.resources.options(), |options, listener| {
        Material::of_with(&position, &legend, options, listener)
    })?;
    let material =
        if args.no_search { by_material } else { by_material.after_search(&position, &legend) };
    let Material { verdict, white_can_mate, black_can_mate, memory_needed_mb, assumed, .. } =
        material;
    if let Some(needed) = memory_needed_mb {
        output::note(&format!("the verdict is only assumed: its table needs --memory {needed}MiB"));
    }
    let rule = args.draws.rule;
    let draw = material.is_draw(rule);
    if args.json {
        return Ok(say!("{}", json!(Judged::new(&material, rule)))?);
    }
    if material.is_checkmate {
        return Ok(say!("{STRONG}{} is checkmated.{STRONG:#}", position.turn())?);
    }
    let letters: Vec<_> = position.pieces().map(|piece| piece.1.to_ascii_uppercase()).collect();
    picture::of_letters(&legend, &letters)?;
    let meaning = match verdict {
        Verdict::Dead => "no mate can ever arise",
        Verdict::Unforceable => "a mate exists, but it cannot be forced",
        Verdict::Sufficient if assumed => "a mate is not ruled out",
        Verdict::Sufficient => "a mate is possible",
    };
    let subject = if verdict == by_material.verdict { "material" } else { "position" };
    say!("The {subject} is {STRONG}{verdict}{STRONG:#}: {meaning}.")?;
    say!("Under --rule {rule} {}.", if draw { "the game is drawn" } else { "play goes on" })?;
    if draw {
        // Nobody's time runs out in a game that is over.
        if material.is_draw(DrawRule::Fide) {
            return Ok(());
        }
        say!("\nUnder --rule {} play would go on, and then:", DrawRule::Fide)?;
    }
    for (side, can_mate) in [(Color::White, white_can_mate), (Color::Black, black_can_mate)] {
        let fate = match (can_mate, assumed) {
            (false, _) => format!("{side} cannot mate, so it only draws"),
            (true, false) => format!("{side} could mate, so it wins"),
            (true, true) => format!("A mate by {side} is not ruled out, so {side} may win"),
        };
        say!("{fate} if {}'s time runs out.", !side)?;
    }
    Ok(())
}
