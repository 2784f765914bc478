//! Reviews the games of one text after another, and shows what it finds.

use std::io;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use nemoroth_core::{Record, RecordFault};
use nemoroth_search::{Engine, Options, Review, ReviewProgress, Stop};
use serde_json::{Value, json};

use super::page::Page;
use super::variations::{self, Variation};
use super::{Args, report};
use crate::files::{Destination, Format, NewGames};
use crate::interrupt::Interrupt;
use crate::output::{self, say};
use crate::{files, progress, wording};

pub struct Reviewer<'a> {
    args: &'a Args,
    engine: Engine,
    /// Standard output is taken by the annotated games.
    prints_pgn: bool,
    page: Option<(Destination, Page)>,
    games: Vec<Value>,
    unreadable_games: usize,
    unreviewed_files: Vec<Value>,
    /// Ctrl-C was pressed, or nobody awaits the results.
    is_stopped: bool,
    shown: io::Result<()>,
}

impl<'a> Reviewer<'a> {
    pub fn new(args: &'a Args, prints_pgn: bool) -> Result<Self> {
        ensure!(!(args.json && prints_pgn), "--json and --output - both need standard output");
        let inputs = args
            .input
            .file
            .iter()
            .chain(&args.more)
            .map(PathBuf::as_path)
            .chain(args.engine.network());
        let page = args
            .output_page()
            .map(|path| Destination::new(path, Format::Html, inputs))
            .transpose()?;
        Ok(Self {
            page: page.map(|destination| (destination, Page::default())),
            args,
            engine: args.engine.build(Options::default())?,
            prints_pgn,
            games: Vec::new(),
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
        let (last, held) = (*wanted.end(), wording::count(count, "game"));
        ensure!(last <= count, "--game {last}: {name} holds only {held}");
        let mut annotated = NewGames::new();
        Interrupt::install()?.during(|stop| -> Result<()> {
            let rules = self.args.input.rules.unwrap_or_default();
            let records = (1..=last).zip(Record::read_all_with_rules(text, rules));
            for (number, record) in records.filter(|(number, _)| wanted.contains(number)) {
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
                let Some((review, variations)) = self.annotate(&mut record, label, stop) else {
                    output::note(&format!("stopped before game {number} of {name} was reviewed"));
                    break;
                };
                annotated.insert(number, record.to_string());
                self.show(name, number, &record, &review, variations.as_deref());
            }
            self.is_stopped |= stop.is_requested();
            Ok(())
        })?;
        Ok(annotated)
    }

    /// Reviews a record and writes that into it, unless `stop` is requested first.
    fn annotate(
        &mut self,
        record: &mut Record,
        label: String,
        stop: &Stop,
    ) -> Option<(Review, Option<Vec<Variation>>)> {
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
            return Some((review, None));
        }
        let found = self.engine.review_variations(record, limits, stop, advance)?;
        Some((
            review,
            Some(found.into_iter().map(|(last, losing)| Variation { last, losing }).collect()),
        ))
    }

    fn show(
        &mut self,
        name: &str,
        number: usize,
        record: &Record,
        review: &Review,
        variations: Option<&[Variation]>,
    ) {
        if let Some((_, page)) = &mut self.page {
            page.add(record, review);
        }
        if self.args.json {
            let mut object = output::json_with("game", number, review);
            if let Some(variations) = variations {
                object["variations"] = variations.iter().map(|one| one.to_json(record)).collect();
            }
            self.add_json(name, object);
        } else if !self.prints_pgn && self.shown.is_ok() {
            let title = if self.args.has_several_files() {
                format!("{}, game {number}", wording::printable(name))
            } else {
                format!("Game {number}")
            };
            self.shown = report::print(&title, record, review)
                .and_then(|()| variations.map_or(Ok(()), |all| variations::print(record, all)));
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
        if let Some((destination, page)) = self.page.filter(|(_, page)| !page.is_empty()) {
            destination.write(&page.html())?;
        }
        self.shown?;
        let skipped = [(self.unreviewed_files.len(), "file"), (self.unreadable_games, "game")];
        if self.args.json {
            let mut object = json!({ "games": self.games });
            if self.args.has_several_files() {
                object["skipped"] = self.unreviewed_files.into();
            }
            say!("{object}")?;
        } else if self.args.output.is_none() {
            output::note(
                "--output FILE writes all this into the games, as PGN, or as a page if it ends in .html",
            );
        }
        let skipped = skipped.into_iter().filter(|&(number, _)| number > 0);
        let skipped: Vec<_> = skipped.map(|(number, noun)| wording::count(number, noun)).collect();
        ensure!(skipped.is_empty(), "{} had to be skipped", skipped.join(" and "));
        Ok(())
    }
}
