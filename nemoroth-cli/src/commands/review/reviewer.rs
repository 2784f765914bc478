//! Reviews the games of one text after another, and shows what it finds.

use std::io;

use anyhow::{Result, bail, ensure};
use nemoroth_core::{NodeId, Record, RecordFault};
use nemoroth_search::{Engine, NoteError, Options, Review, ReviewNote, ReviewProgress, Stop};
use serde_json::{Value, json};

use super::args::Args;
use super::page::Page;
use super::variations::{self, Variation};
use super::{lesson, report};
use crate::files::{Destination, Format, NewGames};
use crate::interrupt::Interrupt;
use crate::output::{self, say};
use crate::{files, progress, wording};

pub struct Reviewer<'a> {
    args: &'a Args,
    engine: Engine,
    page: Option<PageFile>,
    games: Vec<Value>,
    /// The reviews for `--learn`.
    lessons: Vec<Review>,
    unreadable_games: usize,
    unreviewed_files: Vec<Value>,
    /// Ctrl-C was pressed, or nobody awaits the results.
    is_stopped: bool,
    shown: io::Result<()>,
}

/// A page of HTML, and where it is to be written.
struct PageFile {
    page: Page,
    destination: Destination,
}

/// What was found in one game.
struct Reviewed {
    review: Review,
    /// `None` without `--variations`.
    variations: Option<Vec<Variation>>,
}

impl<'a> Reviewer<'a> {
    pub fn new(args: &'a Args) -> Result<Self> {
        let inputs = args.named_paths().chain(args.engine.network());
        let open = |path| Destination::new(path, Format::Html, inputs);
        let destination = args.output_page().map(open).transpose()?;
        Ok(Self {
            page: destination.map(|destination| PageFile { page: Page::default(), destination }),
            args,
            engine: args.engine.build(Options::default())?,
            games: Vec::new(),
            lessons: Vec::new(),
            unreadable_games: 0,
            unreviewed_files: Vec::new(),
            is_stopped: false,
            shown: Ok(()),
        })
    }

    /// Reviews the games of `text`, and returns them annotated.
    pub fn review(&mut self, name: &str, text: &str) -> Result<NewGames> {
        let count = Record::sources(text).len();
        ensure!(count > 0, "{name} holds no game");
        ensure!(count <= Record::MAX_GAMES, "{name}: {}", RecordFault::TooManyGames);
        let wanted = self.args.chosen().map_or(1..=count, |only| only..=only);
        let last = *wanted.end();
        let held = wording::count(count, "game");
        ensure!(last <= count, "--game {last}: {name} holds only {held}");
        let rules = self.args.input.rules.unwrap_or_default();
        let records = || {
            let all = (1..=last).zip(Record::read_all_with_rules(text, rules));
            all.filter(|(number, _)| wanted.contains(number))
        };
        for (number, record) in records() {
            if let Some(error) = record.ok().as_ref().and_then(note_of_later_version) {
                bail!("{name}, game {number}: {error}");
            }
        }
        let mut annotated = NewGames::new();
        Interrupt::install()?.during(|stop| -> Result<()> {
            for (number, record) in records() {
                if self.is_stopped {
                    break;
                }
                let mut record = match record {
                    Ok(record) => record,
                    Err(error) => {
                        self.unreadable_games += 1;
                        output::note(&format!("{name}, game {number} is skipped: {error}"));
                        self.add_json(name, report::error_to_json(number, &error));
                        continue;
                    }
                };
                files::note_warnings(name, &record);
                let label = format!("game {number} of {count}");
                let Some(reviewed) = self.annotate(&mut record, label, stop) else {
                    output::note(&format!("stopped before game {number} of {name} was reviewed"));
                    break;
                };
                annotated.insert(number, record.to_string());
                self.show(name, number, &record, &reviewed);
            }
            self.is_stopped |= stop.is_requested();
            Ok(())
        })?;
        Ok(annotated)
    }

    /// Reviews a record and writes that into it, unless `stop` is requested first.
    fn annotate(&mut self, record: &mut Record, label: String, stop: &Stop) -> Option<Reviewed> {
        let bar = progress::line("{msg} {wide_bar} position {pos}/{len}; Ctrl-C stops");
        bar.set_message(label);
        let advance = |so_far: ReviewProgress| {
            bar.set_length(so_far.total as u64);
            bar.set_position(so_far.done as u64);
        };
        let limits = &self.args.limits.given();
        let review = self.engine.review_with(&record.game(), limits, stop, advance)?;
        review.annotate(record).ok()?;
        if !self.args.variations {
            return Some(Reviewed { review, variations: None });
        }
        let found = self.engine.review_variations(record, limits, stop, advance)?;
        let variations = found.into_iter().map(|(last, losing)| Variation { last, losing });
        Some(Reviewed { review, variations: Some(variations.collect()) })
    }

    fn show(&mut self, name: &str, number: usize, record: &Record, reviewed: &Reviewed) {
        let Reviewed { review, variations } = reviewed;
        if let Some(PageFile { page, .. }) = &mut self.page {
            page.add(record, review);
        }
        if self.args.json {
            let mut object = output::json_with("game", number, review);
            if let Some(variations) = variations {
                object["variations"] = variations.iter().map(|one| one.to_json(record)).collect();
            }
            self.add_json(name, object);
        } else if self.args.learn.is_some() {
            self.lessons.push(review.clone());
        } else if !self.args.prints_pgn() && self.shown.is_ok() {
            let title = if self.args.has_several_files() {
                format!("{}, game {number}", wording::printable(name))
            } else {
                format!("Game {number}")
            };
            self.shown = report::print(&title, record, review);
            if self.shown.is_ok()
                && let Some(variations) = variations
            {
                self.shown = variations::print(record, variations);
            }
        }
        // A reader that went away is no reason to leave a file unwritten.
        self.is_stopped |= self.shown.is_err() && self.args.output.is_none();
    }

    fn add_json(&mut self, name: &str, game: Value) {
        let is_named = self.args.has_several_files();
        self.games.push(if is_named { output::json_with("file", name, game) } else { game });
    }

    /// Reports that one of several files could not be read or written. The others go on.
    pub fn skip_file(&mut self, name: &str, cause: &anyhow::Error) {
        let message = format!("{cause:#}");
        output::note(&message);
        self.unreviewed_files.push(json!({ "file": name, "message": message }));
    }

    /// Prints what is left to print, and fails if anything was skipped.
    pub fn finish(self) -> Result<()> {
        if let Some(PageFile { page, destination }) = self.page
            && !page.is_empty()
        {
            destination.write(&page.html())?;
        }
        self.shown?;
        let mut skipped = Vec::new();
        if !self.unreviewed_files.is_empty() {
            skipped.push(wording::count(self.unreviewed_files.len(), "file"));
        }
        if self.unreadable_games > 0 {
            skipped.push(wording::count(self.unreadable_games, "game"));
        }
        if self.args.json {
            let mut object = json!({ "games": self.games });
            if self.args.has_several_files() {
                object["skipped"] = self.unreviewed_files.into();
            }
            say!("{object}")?;
        } else if let Some(learner) = self.args.learn {
            if !self.is_stopped {
                lesson::run(&self.engine, &self.args.limits.given(), &self.lessons, learner)?;
            }
        } else if self.args.output.is_none() && skipped.is_empty() {
            output::note(
                "--output FILE writes all this into the games, as PGN, or as a page if it ends in .html",
            );
        }
        ensure!(skipped.is_empty(), "{} had to be skipped", skipped.join(" and "));
        Ok(())
    }
}

/// Such a note cannot be replaced cleanly, since it does not tell this release which marks and lines it added.
fn note_of_later_version(record: &Record) -> Option<NoteError> {
    let nodes = (0..).map_while(|index| record.node(NodeId::from_index(index)));
    let mut errors = nodes.filter_map(|node| ReviewNote::of(node).err());
    errors.find(|error| matches!(error, NoteError::LaterVersion(_)))
}
