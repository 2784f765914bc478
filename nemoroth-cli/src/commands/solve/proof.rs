//! Writing a proof to a file, and checking one.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use encoding_rs::Encoding;
use nemoroth_core::{Game, Proof};
use nemoroth_search::{Fate, ProveError, Solution, SolveLimits, Solver, Stop};
use serde_json::json;

use crate::files::{self, Destination, Format, TextFile};
use crate::output::{self, STRONG, say};
use crate::wording::count;

/// A solution whose proof is to be written, and the limits for that.
pub struct Writing<'a> {
    pub solver: &'a mut Solver,
    pub game: &'a Game,
    pub solution: &'a Solution,
    pub limits: &'a SolveLimits,
}

/// A proof that has passed the checker.
struct Checked {
    text: String,
    /// Such as "a proof of three lines".
    description: String,
}

impl Writing<'_> {
    fn prove(&mut self, as_graph: bool, stop: &Stop) -> Result<Checked> {
        let _spinner = output::spinner("writing the proof; Ctrl-C stops");
        let Writing { game, solution, limits, .. } = *self;
        let advised = |error| match error {
            ProveError::Cancelled if !stop.is_requested() => {
                anyhow!("{error}; raise --time, --nodes or --memory")
            }
            _ => error.into(),
        };
        if as_graph {
            let graph = self.solver.proof_graph(game, solution, limits, stop).map_err(advised)?;
            let positions = count(graph.check()?.positions, "position");
            let description = format!("a proof graph of {positions}");
            return Ok(Checked { text: graph.to_string(), description });
        }
        let record = self.solver.proof_with(game, solution, limits, stop).map_err(advised)?;
        let lines = count(record.check_proof()?.lines, "line");
        Ok(Checked { text: record.to_string(), description: format!("a proof of {lines}") })
    }

    pub fn write(
        mut self,
        path: &Path,
        destination: &Destination,
        as_graph: bool,
        stop: &Stop,
    ) -> Result<()> {
        let name =
            if destination.is_stdout() { "standard output".to_owned() } else { files::name(path) };
        let unwritten = || format!("no proof was written to {name}");
        let proof = match self.prove(as_graph, stop) {
            Err(error) if error.downcast_ref() == Some(&ProveError::TooLarge) => {
                let graph = self.prove(true, stop).with_context(unwritten)?;
                if Format::ProofGraph.ensure_named_by(path).is_err() {
                    return rescue(path, &graph.text).with_context(unwritten);
                }
                graph
            }
            made => made.with_context(unwritten)?,
        };
        destination.write(&proof.text)?;
        output::note(&format!("{} was written to {name}", proof.description));
        Ok(())
    }
}

/// A name that promises PGN gets no graph. The work is kept all the same, if that replaces nothing.
fn rescue(path: &Path, graph: &str) -> Result<()> {
    let beside = path.with_extension("proof");
    if beside.exists() || !Destination::new(&beside, Format::ProofGraph, [])?.create(graph)? {
        bail!("it is too large for PGN; end the name in .proof to get a graph");
    }
    bail!("it is too large for PGN, and was written as a graph to {}", beside.display());
}

pub fn check(path: &Path, encoding: &'static Encoding, as_json: bool) -> Result<()> {
    let file = TextFile::read(path, encoding)?;
    let name = files::name(path);
    let (game, proof) = Proof::check(file.text()).with_context(|| format!("{name} is no proof"))?;
    let Proof { winner, mate_in, lines, positions, .. } = proof;
    let fen = game.position().to_string();
    if as_json {
        let result = if winner == game.position().turn() { Fate::Win } else { Fate::Loss }.name();
        let object = json!({
            "fen": fen,
            "result": result,
            "mate_in": mate_in,
            "lines": lines,
            "positions": positions,
        });
        return Ok(say!("{object}")?);
    }
    let result = match mate_in as usize {
        0 => "has already won in".to_owned(),
        moves => format!("wins within {}, in {}, from", count(moves, "move"), count(lines, "line")),
    };
    say!("{STRONG}The proof holds.{STRONG:#} {winner} {result}")?;
    Ok(say!("{fen}")?)
}
