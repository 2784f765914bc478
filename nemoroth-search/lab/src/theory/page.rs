//! What a book says of the first two plies, as a page of the manual.

use std::fmt::{self, Write};

use nemoroth_core::{Game, Position};
use nemoroth_search::book::{Listing, Lookup};
use nemoroth_search::{Line, Score};

use super::{after_each_move, summary};

/// A reply is playable if it leaves White less than this much more than the best reply does, or than
/// an even game.
const MARGIN: f64 = 0.1;
/// Where no more replies than this are left open, the page names those and not the lost ones.
const FEW: usize = 12;

const INTRODUCTION: &str = "This page has every first move and each reply, under the standard rules and under [`strict-flight`](rules.md).
[Proved](#proved) holds against every defence, and has passed the checker. [Estimated](#estimated) is the engine's
opinion, and changes with its network. The [built-in book](books.md) has all of it, with the lines.
";

const LAST_SECTIONS: &str = "
## What holds out

These are the solver's estimates. After 1. Ab3, 1. Hbb3 or 1. Hcb3, Black attacks with Gb6, and most of White's moves soon lose. The one that holds out
is 2. Gf3; after 1. Hcb3, 2. Bd3 holds out longer still. After 1. Gf3 Haa6, the hardest defences are on the side of the attack: Hba3, Lxc2, Haa3, Lxb2 and Ab3.

All but 2. Bd3 have one thing in common, as has 1. Gb3 Gf6: the loser has given its Ghast up as a statue. No quick attack is in sight, so the winner needs
quiet moves, such as Haa6 and Aa7, and each of those multiplies the lines to prove.

| Opening | [Size](solving.md#the-sizes-of-proofs) of its proof |
|---|---|
| 1. Gf3 Haa6 | 42 |
| 1. Gb3 Gf6, 1. Ab3 Gb6 and 1. Hbb3 Gb6 | 58 or 59 |
| 1. Hcb3 Gb6 | 88 |

Those are from `nemoroth-lab sizes --positions FILE --seed 1 --lines 0`. The largest proofs on this page have a size of about 31, and take
over half of what [a proof graph may hold](limits.md). So more time alone is unlikely to settle these openings.

## Method

    cargo run --release -p nemoroth-lab -- theory openings.book --again --time 30m

That proves every result on this page again, which can take hours, [grows](books.md#growing) the book for half an hour under each rule, checks
every proof, and writes this page and the built-in book. A result that the built-in book has proved stays in it, even
without `--again`. It resumes if it is cut short. Lengths and estimates differ a little from run to run.
`nemoroth book export openings.book --proof --moves ...` writes out a proof.

The time of a large proof varies many times over with the network. The largest here were found by the solver with several networks that had been
[taught these openings](tools.md#teaching-the-prover), and added with `book add-proof`.
";

pub struct FirstMove {
    pub name: String,
    /// After the move.
    game: Game,
    pub replies: Listing,
}

impl FirstMove {
    fn all(book: &impl Lookup, start: &Game) -> Vec<FirstMove> {
        let judged = |game: Game| FirstMove {
            name: start.algebraic(game.moves()[0]),
            replies: book.listing(&game),
            game,
        };
        let mut all: Vec<_> = after_each_move(start).into_iter().map(judged).collect();
        // The best for White come first, and the unjudged last.
        let blacks =
            |first: &FirstMove| first.replies.score.map_or(f64::INFINITY, Score::winning_chance);
        all.sort_by(|a, b| blacks(a).total_cmp(&blacks(b)).then(a.name.cmp(&b.name)));
        all
    }

    pub fn losing_replies(&self) -> impl Iterator<Item = &Line> {
        self.replies.proved.iter().filter(|line| matches!(line.score, Score::Mate(..0)))
    }

    pub fn is_lost(&self) -> bool {
        matches!(self.replies.score, Some(Score::Mate(1..)))
    }

    pub fn playable(&self) -> impl Iterator<Item = &Line> {
        let best = self.replies.estimated.first().map_or(0.0, |line| line.score.winning_chance());
        let floor = best.min(0.5) - MARGIN;
        self.replies.estimated.iter().filter(move |line| line.score.winning_chance() > floor)
    }

    /// The replies that are not proved to lose, if they are few.
    pub fn last_resorts(&self) -> Option<Vec<String>> {
        let Listing { estimated, unjudged, .. } = &self.replies;
        let are_few = !self.is_lost() && *unjudged == 0 && estimated.len() <= FEW;
        are_few.then(|| estimated.iter().map(|line| self.reply(line)).collect())
    }

    pub fn reply(&self, line: &Line) -> String {
        self.game.algebraic(line.pv[0])
    }

    fn names<'a>(&self, lines: impl Iterator<Item = &'a Line>) -> String {
        let name = |line: &Line| match line.score {
            Score::Mate(moves) => format!("{} ({})", self.reply(line), moves.abs()),
            Score::Centipawns(_) => self.reply(line),
        };
        lines.map(name).collect::<Vec<_>>().join(", ")
    }
}

/// The first moves under one set of rules.
struct Study<'a> {
    start: &'a Position,
    firsts: Vec<FirstMove>,
}

pub fn write(book: &impl Lookup, starts: &[Game]) -> Result<String, fmt::Error> {
    let studies: Vec<Study> = starts
        .iter()
        .map(|start| Study { start: start.position(), firsts: FirstMove::all(book, start) })
        .collect();
    let advice = studies.first().map(|study| summary::advice(&study.firsts)).unwrap_or_default();
    let mut page = format!(
        "# Openings\n\n{advice}\n{INTRODUCTION}\n| Rules | First moves | Proved lost | Two-ply openings | Proved won or lost |\n"
    );
    page += "|---|---|---|---|---|\n";
    for Study { start, firsts } in &studies {
        let lost = firsts.iter().filter(|first| first.is_lost()).count();
        let decided: usize = firsts.iter().map(|first| first.replies.proved.len()).sum();
        let rules = start.rules();
        let first_moves = start.perft(1);
        let openings = start.perft(2);
        writeln!(page, "| {rules} | {first_moves} | {lost} | {openings} | {decided} |")?;
    }
    page += "\n## Proved\n\nA number is the most moves that the winner needs; fewer may do. A move that is not listed may still lose.\n";
    for Study { start, firsts } in &studies {
        writeln!(page, "\n### Results: {}\n", start.rules())?;
        proved(&mut page, firsts)?;
    }
    write!(
        page,
        "\n## Estimated\n\n\
         A chance is White's, after Black's best reply. A reply is playable if it leaves White less than {:.0} points more than\n\
         the best reply does, or than an even game. First moves within a few points of each other are not told apart.\n",
        100.0 * MARGIN
    )?;
    for Study { start, firsts } in &studies {
        writeln!(page, "\n### First moves: {}\n", start.rules())?;
        estimated(&mut page, firsts)?;
    }
    Ok(page + LAST_SECTIONS)
}

fn proved(page: &mut String, firsts: &[FirstMove]) -> fmt::Result {
    for first in firsts {
        let name = &first.name;
        let proved = &first.replies.proved;
        if first.is_lost() {
            let wins = proved.iter().filter(|line| matches!(line.score, Score::Mate(1..)));
            writeln!(page, "- **1. {name} loses**, to {}.", first.names(wins))?;
        } else if let Some(open) = first.last_resorts() {
            let lost = proved.len();
            let open = open.join(", ");
            writeln!(page, "- **After 1. {name}, {lost} replies lose.** That leaves only {open}.")?;
        }
    }
    *page += "\n| First move | Replies that lose |\n|---|---|\n";
    for first in firsts.iter().filter(|first| first.losing_replies().next().is_some()) {
        writeln!(page, "| {} | {} |", first.name, first.names(first.losing_replies()))?;
    }
    Ok(())
}

fn estimated(page: &mut String, firsts: &[FirstMove]) -> fmt::Result {
    *page += "| First move | Chance | Playable replies | The best of them |\n|---|---|---|---|\n";
    for first in firsts.iter().filter(|first| !first.is_lost()) {
        let Some(score) = first.replies.score else { continue };
        let chance = 100 - score.winning_percent();
        let playable = first.playable().count();
        let best = first.names(first.playable().take(4));
        writeln!(page, "| {} | {chance}% | {playable} | {best} |", first.name)?;
    }
    Ok(())
}
