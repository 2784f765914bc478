//! Where a command's table comes from: it is made under the user's rules, or opened from a file.

use std::fs::File;
use std::io::{BufReader, BufWriter};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use nemoroth_endgame::{Legend, Position, Table, TableOptions};

use super::input::{self, VariantArgs};
use super::resources::Resources;
use crate::files::{Destination, Format};
use crate::output;

#[derive(clap::Args)]
pub struct Source {
    /// Open a table that --save wrote, with its own pieces, board and rules
    #[arg(long, value_name = "FILE", conflicts_with_all = ["save", "tablebase", "stalemate", "white_king", "black_king", "promote", "pawn", "promoting", "promotion_zone", "optional_promotion"])]
    pub table: Option<PathBuf>,

    /// Write the table to this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    #[command(flatten)]
    variant: VariantArgs,

    #[command(flatten)]
    resources: Resources,
}

/// An ending as the user names it, and where its table comes from.
#[derive(clap::Args)]
pub struct EndingArgs {
    /// Up to three pieces, in Betza notation or by name (see `nemoroth endgame pieces`), with vs
    /// before Black's; or an ending such as KBNK or KRKP
    #[arg(value_name = "PIECE", required_unless_present = "table", conflicts_with = "table")]
    pieces: Vec<String>,

    /// Files by ranks, from 4x4 to 16x16
    #[arg(short, long, value_name = "SIZE", default_value = "8x8", conflicts_with = "table")]
    board: String,

    #[command(flatten)]
    source: Source,
}

impl EndingArgs {
    pub fn table(&self) -> Result<Table> {
        self.source.table_of(&self.pieces, &self.board)
    }
}

/// A position, and the table that holds it.
pub struct Located {
    pub position: Position,
    pub table: Table,
}

impl Source {
    /// The table of pieces and a board as the user typed them.
    pub fn table_of(&self, pieces: &[String], board: &str) -> Result<Table> {
        if let Some(path) = &self.table {
            return self.open(path);
        }
        let armies = input::armies(&pieces.join(" "))?;
        let size = board.parse()?;
        self.make(|options| {
            Resources::spend(options, |options, listener| {
                Table::versus(size, &armies, options, listener)
            })
        })
    }

    pub fn table_for(&self, fen: &str, legend: &Legend) -> Result<Located> {
        if let Some(path) = &self.table {
            let table = self.open(path)?;
            let position = input::position(fen, table.variant())?;
            return Ok(Located { position, table });
        }
        let position = input::position(fen, &self.variant.load()?)?;
        let table = self.make(|options| {
            Resources::spend(options, |options, listener| {
                Table::for_position_with(&position, legend, options, listener)
            })
        })?;
        Ok(Located { position, table })
    }

    fn make(&self, make: impl FnOnce(&TableOptions) -> Result<Table>) -> Result<Table> {
        let destination = self
            .save
            .as_deref()
            .map(|path| Destination::new(path, Format::Table, []))
            .transpose()?;
        destination.iter().try_for_each(Destination::ensure_file)?;
        let mut options = self.resources.options();
        options.variant = self.variant.load()?;
        let table = make(&options)?;
        self.variant.remark_on(&table);
        if let Some(destination) = destination {
            let _spinner = output::spinner("saving the table");
            destination.replace_with(|file| table.write_to(BufWriter::new(file)))?;
        }
        Ok(table)
    }

    fn open(&self, path: &Path) -> Result<Table> {
        let _spinner = output::spinner("opening the table");
        let read = || {
            anyhow::ensure!(!path.is_dir(), "it is a folder; a tablebase is given by --tablebase");
            Table::read_from(BufReader::new(File::open(path)?), &self.resources.options())
                .map_err(Resources::explain)
        };
        read().with_context(|| format!("cannot open {}", path.display()))
    }
}
