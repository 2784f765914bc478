//! How far a command searches.

use std::time::Duration;

use bytesize::{ByteSize, MIB};
use clap::builder::RangedI64ValueParser;
use clap::value_parser;
use nemoroth_search::Limits;
use nemoroth_search::matches::parse_duration;

/// The deepest count of move sequences, in plies.
pub const MAX_PERFT_DEPTH: u32 = 32;

/// Limits on a search; the first one reached ends it.
#[derive(clap::Args)]
#[command(next_help_heading = "Limiting the search")]
pub struct LimitArgs {
    /// Search to this depth, in plies
    #[arg(short, long, value_name = "N", value_parser = depth_parser())]
    depth: Option<u32>,

    /// Search this many positions
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,

    /// Search for this long, such as 500ms, 2s or 1m; a bare number is seconds
    #[arg(short, long, value_parser = parse_time)]
    time: Option<Duration>,
}

impl LimitArgs {
    /// The limits given.
    pub fn given(&self) -> Limits {
        let mut limits = Limits::default();
        limits.depth = self.depth;
        limits.nodes = self.nodes;
        limits.time = self.time;
        limits
    }

    /// The limits given, or `usual_time` if none was.
    pub fn or_time(&self, usual_time: Duration) -> Limits {
        let mut limits = self.given();
        if self.depth.is_none() && self.nodes.is_none() {
            limits.time.get_or_insert(usual_time);
        }
        limits
    }
}

/// Accepts the depths that the search can reach.
pub fn depth_parser() -> RangedI64ValueParser<u32> {
    value_parser!(u32).range(1..=i64::from(Limits::MAX_DEPTH))
}

/// Accepts a size of at most `most` MiB, and gives it in whole MiB.
pub fn mebibytes(most: usize) -> impl Fn(&str) -> Result<usize, String> + Clone {
    move |text| {
        let unit = if text.parse::<f64>().is_ok() { "MiB" } else { "" };
        let size = format!("{text}{unit}").parse::<ByteSize>();
        let size = size.map_err(|_| "a size looks like 500MiB or 8GiB")?;
        match usize::try_from(size.as_u64() / MIB).unwrap_or(usize::MAX) {
            0 => Err("the size must be at least 1 MiB".to_owned()),
            size if size > most => Err(format!("the size must be in 1..={most} MiB")),
            size => Ok(size),
        }
    }
}

/// Accepts a time for some work. A bare number is seconds.
pub fn parse_time(text: &str) -> Result<Duration, String> {
    let second = Duration::from_secs(1);
    let time = parse_duration(text, Some(second)).map_err(|error| error.to_string())?;
    if time.is_zero() { Err("the time must be more than zero".to_owned()) } else { Ok(time) }
}
