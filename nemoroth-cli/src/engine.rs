//! The engine that a command searches with.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::builder::RangedU64ValueParser;
use nemoroth_search::{Engine, Network, Options};

/// The settings that every searching command takes.
#[derive(clap::Args)]
#[command(next_help_heading = "The engine")]
pub struct EngineArgs {
    /// Search with this many threads; with more than one, results differ from run to run
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = up_to(Options::MAX_THREADS))]
    threads: usize,

    /// Judge positions by this network file, in place of the built-in network
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
}

impl EngineArgs {
    /// The network file that the command reads.
    pub fn network(&self) -> Option<&Path> {
        self.network.as_deref()
    }

    /// An engine with these settings on top of the command's own.
    pub fn build(&self, mut options: Options) -> Result<Engine> {
        let network = self.network.as_deref().map(Network::load).transpose()?;
        options.threads = self.threads;
        let mut engine = Engine::new(options)?;
        if let Some(network) = network {
            engine.set_network(network);
        }
        Ok(engine)
    }
}

/// Accepts the numbers from 1 to `most`.
pub fn up_to(most: usize) -> RangedU64ValueParser<usize> {
    (1..=most as u64).into()
}
