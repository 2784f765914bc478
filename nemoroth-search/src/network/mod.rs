//! The evaluation: a small neural network that is updated from one position to the next (NNUE).
//!
//! Each side's [features] add to two hidden vectors, that side's view and its opponent's. The
//! output weighs the squares of the clipped views, the mover's first. All of it is integers.

mod accumulator;
mod changes;
mod features;
mod kernel;
#[cfg(test)]
mod versions;

use std::fmt;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;
use std::sync::Arc;

use thiserror::Error;

pub(crate) use accumulator::Accumulator;
pub use features::{bucket as network_bucket, network_inputs};

const INPUTS: usize = features::WORDS * 64;
const HIDDEN: usize = 128;
/// The sets of output weights, among which the number of live pieces chooses (output buckets).
const BUCKETS: usize = 8;

const MAGIC: &[u8; 12] = b"NemorothNNUE";
/// The magic, the version, and the CRC-32 of the rest.
const HEADER: usize = MAGIC.len() + 8;

static BUILT_IN: &[u8; HEADER + BODY] = include_bytes!("built-in.nnue");

/// The sizes of a network in one version of the file. None shrinks from a version to the next.
#[derive(Clone, Copy)]
struct Shape {
    inputs: usize,
    hidden: usize,
    buckets: usize,
}

/// For version 1 and each after it.
const SHAPES: [Shape; 2] = [
    Shape { inputs: 1280, hidden: 128, buckets: 1 },
    Shape { inputs: INPUTS, hidden: HIDDEN, buckets: BUCKETS },
];
const VERSION: usize = SHAPES.len();
const BODY: usize = SHAPES[VERSION - 1].bytes();

impl Shape {
    /// Two views for each input, the hidden bias, two views for each bucket, and their biases.
    const fn bytes(self) -> usize {
        2 * (self.hidden * (2 * self.inputs + 1 + 2 * self.buckets) + self.buckets)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(64))]
struct View([i16; HIDDEN]);

struct Weights {
    /// What a feature adds to its own side's view and to the opponent's, and last a pair of zeros.
    inputs: Vec<View>,
    bias: View,
    outputs: [Output; BUCKETS],
}

struct Output {
    /// For the mover's view, then the opponent's.
    weights: [View; 2],
    bias: i16,
}

/// The weights by which an [`Engine`](crate::Engine) judges positions. The default is the built-in
/// network, and clones share their memory.
#[derive(Clone)]
pub struct Network(Arc<Weights>);

impl Network {
    /// No network file is longer than this.
    pub const MAX_BYTES: usize = 16 << 20;

    /// Reads a network file; of one that is too long, only the start. An error names the file, and is
    /// of the kind [`ErrorKind::InvalidData`] if [`from_bytes`](Network::from_bytes) refuses it.
    pub fn load(path: impl AsRef<Path>) -> io::Result<Network> {
        let name = path.as_ref().display();
        let mut bytes = Vec::new();
        File::open(&path)
            .and_then(|file| file.take(Network::MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|cause| {
                io::Error::new(cause.kind(), format!("cannot read {name}: {cause}"))
            })?;
        Network::from_bytes(&bytes)
            .map_err(|cause| io::Error::new(ErrorKind::InvalidData, format!("{name}: {cause}")))
    }

    /// Reads the contents of a network file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Network, NetworkError> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(NetworkError::NotANetwork)?;
        let (version, rest) = rest.split_first_chunk().ok_or(NetworkError::Damaged)?;
        let (checksum, body) = rest.split_first_chunk().ok_or(NetworkError::Damaged)?;
        let version = u32::from_le_bytes(*version);
        let shape = SHAPES.get((version as usize).wrapping_sub(1));
        let &shape = shape.ok_or(NetworkError::UnknownVersion { version })?;
        if body.len() != shape.bytes() || crc32fast::hash(body).to_le_bytes() != *checksum {
            return Err(NetworkError::Damaged);
        }
        Ok(Network::decode(body, shape))
    }

    /// An older network is widened without changing its values: what it lacks weighs nothing, and
    /// its one output serves every bucket.
    fn decode(body: &[u8], shape: Shape) -> Network {
        let (numbers, _) = body.as_chunks();
        let (views, biases) = numbers.split_at(numbers.len() - shape.buckets);
        let view = |index: usize| {
            let mut view = View([0; HIDDEN]);
            let stored = &views[index * shape.hidden..][..shape.hidden];
            view.0.iter_mut().zip(stored).for_each(|(unit, &n)| *unit = i16::from_le_bytes(n));
            view
        };
        let rows = 2 * shape.inputs;
        let mut inputs: Vec<View> = (0..rows).map(view).collect();
        inputs.resize(2 * INPUTS + 2, View([0; HIDDEN]));
        let output = |bucket: usize| Output {
            weights: [1, 2].map(|side| view(rows + 2 * bucket + side)),
            bias: i16::from_le_bytes(biases[bucket]),
        };
        let outputs = std::array::from_fn(|bucket| output(bucket % shape.buckets));
        Network(Arc::new(Weights { inputs, bias: view(rows), outputs }))
    }
}

impl Default for Network {
    fn default() -> Network {
        Network::decode(&BUILT_IN[HEADER..], SHAPES[VERSION - 1])
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network").finish_non_exhaustive()
    }
}

/// Why a network file was refused.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum NetworkError {
    /// It does not begin as one.
    #[error("this is not a Nemoroth network file")]
    NotANetwork,
    /// Its format is not one that this release knows.
    #[error("the network file has format version {version}, but this release reads 1 to {VERSION}")]
    #[non_exhaustive]
    UnknownVersion {
        /// The version that the file states.
        version: u32,
    },
    /// Its length or its checksum is wrong.
    #[error("the network file is damaged: its length or checksum is wrong")]
    Damaged,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_file_of_a_known_version_is_read() {
        let changed = |index: usize| {
            let mut bytes = BUILT_IN.to_vec();
            bytes[index] ^= 2;
            Network::from_bytes(&bytes).unwrap_err()
        };
        assert!(Network::from_bytes(BUILT_IN).is_ok());
        assert_eq!(changed(0), NetworkError::NotANetwork);
        assert_eq!(changed(12), NetworkError::UnknownVersion { version: 0 });
        assert_eq!(changed(13), NetworkError::UnknownVersion { version: 514 });
        for index in [16, HEADER, HEADER + BODY / 2, HEADER + BODY - 1] {
            assert_eq!(changed(index), NetworkError::Damaged);
        }
        for length in [12, 17, HEADER, HEADER + BODY - 1] {
            assert_eq!(
                Network::from_bytes(&BUILT_IN[..length]).unwrap_err(),
                NetworkError::Damaged
            );
        }
    }
}
