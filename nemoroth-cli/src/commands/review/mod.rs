//! `nemoroth review`: the turning points and chances of each game in some files.

mod args;
mod graph;
mod inputs;
mod lesson;
mod movetext;
mod page;
mod report;
mod reviewer;
mod saving;
mod variations;

use anyhow::Result;
use nemoroth_core::Record;

use crate::files;
pub use args::Args;
use inputs::Input;
use reviewer::Reviewer;
use saving::Output;

pub fn run(args: &Args) -> Result<()> {
    args.check()?;
    let inputs = inputs::list(args)?;
    let mut output = Output::new(args, &inputs)?;
    let mut reviewer = Reviewer::new(args)?;
    for input in &inputs {
        match review(args, input, &mut reviewer, &mut output) {
            Err(cause) if args.has_several_files() => reviewer.skip_file(&input.name, &cause),
            result => result?,
        }
    }
    output.finish()?;
    reviewer.finish()
}

/// Reads, reviews and saves the games of one input.
fn review(args: &Args, input: &Input, reviewer: &mut Reviewer, output: &mut Output) -> Result<()> {
    let mut file = input.read(args)?;
    let text = match &file {
        Some(file) => file.text(),
        None => &Record::from_game(&args.input.load()?).to_string(),
    };
    let target = output.target(file.as_ref(), args.engine.network())?;
    let games = reviewer.review(&input.name, text)?;
    let annotated = files::replace_games(text, &games);
    // A text of which nothing can be read must not take the place of a file.
    let holds_a_game = Record::read_all(&annotated).any(|record| record.is_ok());
    if holds_a_game { target.save(file.as_mut(), games, &annotated) } else { Ok(()) }
}
