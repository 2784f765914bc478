//! `nemoroth move`: adds a move to a game's file, as in a correspondence game.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::Encoding;
use nemoroth_core::{Color, Game, Move, Node, NodeId, Position, Record, Rules};

use crate::files::{self, Destination, Format, Origin, TextFile};
use crate::output::{self, say};
use crate::{input, wording};

#[derive(clap::Args)]
#[command(after_help = "\
The file keeps its tags, comments, variations and other games. If a move is refused, it stays as it
was. A move's number is optional; if you give it, it must be the one that is due.

Examples:
  nemoroth move ours.pgn Bd3 --new --white Ann --black Ben
  nemoroth move ours.pgn 1... Gb6 2. Gf3 --comment \"Your turn.\"")]
pub struct Args {
    /// The game's file
    file: PathBuf,

    /// The move, or the opponent's move and your answer; resign gives up for the side to move
    #[arg(required_unless_present = "new", value_name = "MOVE")]
    moves: Vec<String>,

    /// Add this comment after the last move
    #[arg(short, long, value_name = "TEXT")]
    comment: Option<String>,

    /// Add to the Nth game, if the file has several
    #[arg(long, value_name = "N", conflicts_with = "new")]
    game: Option<NonZeroUsize>,

    /// Begin a game, in a file that does not exist yet
    #[arg(long)]
    new: bool,

    /// White's name in the new game
    #[arg(long, value_name = "NAME", requires = "new")]
    white: Option<String>,

    /// Black's name in the new game
    #[arg(long, value_name = "NAME", requires = "new")]
    black: Option<String>,

    #[arg(long, requires = "new", help = input::rules_help("standard"))]
    rules: Option<Rules>,

    /// The file's encoding, such as windows-1252 or latin2, unless it has a byte-order mark
    #[arg(long, value_name = "NAME", default_value = "utf-8", value_parser = input::parse_encoding)]
    encoding: &'static Encoding,
}

/// A record with the new moves at the end of its main line.
struct Extended {
    record: Record,
    /// What was added, in words.
    added: String,
}

pub fn run(args: &Args) -> Result<()> {
    ensure!(!files::is_stdin(&args.file), "the game must be in a file");
    let Extended { record, added } =
        if args.new { begin_game(args)? } else { continue_game(args)? };
    say!("Added {added} to {}.\n", wording::printable(&files::name(&args.file)))?;
    let game = record.game();
    let has_resigned = record.winner().is_some() && game.outcome().is_none();
    if !has_resigned {
        // The board is seen from the side that has just moved.
        let is_flipped = game.position().turn() == Color::White && !game.moves().is_empty();
        output::board(&game, is_flipped)?;
    }
    Ok(())
}

fn begin_game(args: &Args) -> Result<Extended> {
    let path = &args.file;
    let exists = format!("{} exists; leave out --new to add to its game", files::name(path));
    ensure!(!path.exists(), exists);
    let start = input::replay(&Position::default(), &[], args.rules)?;
    let mut record = Record::from_game(&start);
    if let Some(name) = &args.white {
        record.set_tag("White", name)?;
    }
    if let Some(name) = &args.black {
        record.set_tag("Black", name)?;
    }
    let extended = extend(record, args)?;
    // Another command may have made the file meanwhile.
    let is_made = Destination::new(path, Format::Pgn, [])?.create(&extended.record.to_string())?;
    ensure!(is_made, exists);
    Ok(extended)
}

fn continue_game(args: &Args) -> Result<Extended> {
    let path = &args.file;
    let name = files::name(path);
    ensure!(path.exists(), "{name} does not exist; --new begins a game there");
    let number = args.game.or(Some(NonZeroUsize::MIN));
    let file = TextFile::read_to_change(path, args.encoding)?;
    let mut origin = Origin::read(file, number, Rules::STANDARD)?;
    let games = Record::sources(origin.file.text()).len();
    let held = wording::count(games, "game");
    ensure!(games == 1 || args.game.is_some(), "{name} holds {held}; choose one with --game");
    ensure!(origin.file.is_at(path), "the game must be in a file");
    let extended = extend(origin.record.clone(), args)?;
    origin.rewrite(path, &extended.record)?;
    Ok(extended)
}

fn extend(mut record: Record, args: &Args) -> Result<Extended> {
    let result = record.tag("Result").unwrap_or_default();
    ensure!(!result.contains(char::is_numeric), "the game has ended, with the result {result}");
    let before = record.game();
    let mut game = before.clone();
    let mut last = record.main_line().last().unwrap_or(NodeId::ROOT);
    let mut resigned = None;
    for word in args.moves.iter().flat_map(|list| list.split_whitespace()) {
        ensure!(resigned.is_none(), "nothing was added: no move can follow a resignation");
        if matches!(&*word.to_lowercase(), "resign" | "resigns") && game.outcome().is_none() {
            resigned = Some(game.position().turn());
        } else if let Some(played) = play(&mut game, word).context("nothing was added")? {
            last = record.add_line(last, &[played])?;
            if let Some(nag) = Node::nag_after(word)
                && let Some(node) = record.node_mut(last)
            {
                node.add_nag(nag);
            }
        }
    }
    let line = before.algebraic_line(&game.moves()[before.moves().len()..]);
    let added = match (resigned, line.is_empty()) {
        (Some(loser), true) => format!("{loser}'s resignation"),
        (Some(loser), false) => format!("{line} and {loser}'s resignation"),
        (None, true) if args.new => "a new game".to_owned(),
        (None, true) => bail!("no move was given"),
        (None, false) => line,
    };
    if let Some(text) = &args.comment
        && let Some(node) = record.node_mut(last)
    {
        node.add_comment(text);
    }
    if let Some(loser) = resigned {
        record.set_winner(Some(!loser));
    } else if let Some(outcome) = game.outcome() {
        record.set_winner(Some(outcome.winner));
    }
    Ok(Extended { record, added })
}

fn play(game: &mut Game, word: &str) -> Result<Option<Move>> {
    let text = input::without_number(game, word)?;
    let due = game.position().move_number();
    let turn = game.position().turn();
    let played = (!text.is_empty()).then(|| game.play_text(text)).transpose();
    played.with_context(|| format!("{turn}'s move {due}"))
}
