//! `nemoroth endgame practice`: setting up a game against a table.

use anyhow::{Result, ensure};
use nemoroth_endgame::{ClockedTable, Color, MoveLimit, Practice, Question, Start};

use super::input::{self, RuleArg};
use super::resources::Resources;
use super::session::Session;
use super::source::{Located, Source};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Side {
    White,
    Black,
}

#[derive(clap::Args)]
#[command(after_help = "\
Without --fen, White starts from a won position, a random one unless you choose.
During the game, type help for the commands.

Examples:
  nemoroth endgame practice rook --mate-in 5
  nemoroth endgame practice queen vs rook
  nemoroth endgame practice bishop knight --longest --side black
  nemoroth endgame practice --fen '8/8/8/4k3/8/8/8/1A2K3 w' --piece A=BN")]
pub struct Args {
    /// Up to three pieces, in Betza notation or by name (see `nemoroth endgame pieces`), with vs
    /// before Black's; or an ending such as KBNK or KRKP
    #[arg(value_name = "PIECE", required_unless_present_any = ["fen", "table"], conflicts_with = "table")]
    pieces: Vec<String>,

    /// Files by ranks, from 4x4 to 16x16
    #[arg(short, long, value_name = "SIZE", default_value = "8x8", conflicts_with = "table")]
    board: String,

    /// Start from a mate in exactly this many moves
    #[arg(short, long, value_name = "N", conflicts_with = "longest")]
    mate_in: Option<u32>,

    /// Start from a longest mate
    #[arg(short, long)]
    longest: bool,

    /// Fix the choice of the starting position
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Start from this position, whose shape gives the board
    #[arg(short, long, conflicts_with_all = ["pieces", "board", "mate_in", "longest", "seed"])]
    fen: Option<String>,

    /// What a letter of the FEN stands for, such as A=BN or C=champion; may be repeated
    #[arg(short = 'p', long = "piece", value_name = "LETTER=PIECE", conflicts_with = "table")]
    definitions: Vec<String>,

    /// The side that you play [default: the side to move]
    #[arg(short, long, ignore_case = true)]
    side: Option<Side>,

    /// Play on after fifty moves without a capture or a pawn move
    #[arg(long)]
    no_fifty_move: bool,

    #[command(flatten)]
    draws: RuleArg,

    #[command(flatten)]
    source: Source,
}

pub fn run(args: &Args) -> Result<()> {
    let limit = if args.no_fifty_move { MoveLimit::NONE } else { MoveLimit::FIFTY };
    let (clocked, start) = match &args.fen {
        Some(fen) => {
            let Located { position: start, table } =
                args.source.table_for(fen, &input::legend(&args.definitions)?)?;
            let clocked = ClockedTable::new(table, limit);
            Resources::prepare(&clocked, Question::Probe(&start))?;
            (clocked, start)
        }
        None => {
            let typed = args.pieces.join(" ");
            ensure!(!typed.contains('/'), "a position goes after --fen, as in --fen '{typed}'");
            ensure!(
                args.definitions.is_empty(),
                "--piece defines a letter of --fen, and there is no --fen"
            );
            let table = args.source.table_of(&args.pieces, &args.board)?;
            let wanted = match args.mate_in {
                Some(moves) => Start::MateIn(moves),
                None if args.longest => Start::Longest,
                None => Start::Random,
            };
            let seed = args.seed.unwrap_or(fastrand::u64(..));
            let first_choice = table.won_position(wanted, seed)?;
            let clocked = ClockedTable::new(table, limit);
            Resources::prepare(&clocked, Question::Probe(&first_choice))?;
            let start = clocked.won_position(wanted, seed)?;
            (clocked, start)
        }
    };
    let human = match args.side {
        Some(Side::White) => Color::White,
        Some(Side::Black) => Color::Black,
        None => start.turn(),
    };
    let game = Practice::with_clock(clocked, start, args.draws.rule)?;
    Session { game, human }.run()
}
