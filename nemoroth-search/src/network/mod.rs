//! A small neural network that is updated from one position to the next (NNUE).
//!
//! Each side's [features] add to two hidden vectors, that side's view and its opponent's. From
//! those come the [evaluation] and the [policy]. Their arithmetic is the same on every machine.

mod accumulator;
mod changes;
mod dot;
mod evaluation;
mod features;
mod inputs;
mod kernel;
mod policy;
mod stance;
#[cfg(test)]
mod versions;
mod weights;

use std::fmt;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;
use std::sync::Arc;

use thiserror::Error;

pub(crate) use accumulator::Accumulator;
pub(crate) use evaluation::Evaluation;
pub use inputs::NetworkInputs;
pub(crate) use kernel::Evaluator;
pub(crate) use policy::Candidate;
use weights::{LAYOUTS, Weights};

const HIDDEN: usize = 128;
/// The sets of output weights, among which the number of live pieces chooses (output buckets).
const BUCKETS: usize = 8;
/// The width of the layer that the policy has for each move.
const MOVE_UNITS: usize = 16;

const MAGIC: &[u8; 12] = b"NemorothNNUE";
/// The magic, the version, and the CRC-32 of the rest.
const HEADER: usize = MAGIC.len() + 8;

const VERSION: usize = LAYOUTS.len();
const BODY: usize = LAYOUTS[VERSION - 1].bytes();

static BUILT_IN: &[u8; HEADER + BODY] = include_bytes!("built-in.nnue");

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
        let layout = LAYOUTS.get((version as usize).wrapping_sub(1));
        let layout = layout.ok_or(NetworkError::UnknownVersion { version })?;
        if body.len() != layout.bytes() || crc32fast::hash(body).to_le_bytes() != *checksum {
            return Err(NetworkError::Damaged);
        }
        Ok(Network(Arc::new(layout.decode(body))))
    }

    /// For a file that is built in, and that a test has checked.
    pub(crate) fn built_in(file: &[u8; HEADER + BODY]) -> Network {
        Network(Arc::new(LAYOUTS[VERSION - 1].decode(&file[HEADER..])))
    }
}

impl Default for Network {
    fn default() -> Network {
        Network::built_in(BUILT_IN)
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
            bytes[index] ^= 4;
            Network::from_bytes(&bytes).unwrap_err()
        };
        assert!(Network::from_bytes(BUILT_IN).is_ok());
        assert!(Network::from_bytes(include_bytes!("../solve/prover/sizes.nnue")).is_ok());
        assert_eq!(changed(0), NetworkError::NotANetwork);
        assert_eq!(changed(12), NetworkError::UnknownVersion { version: 7 });
        assert_eq!(changed(13), NetworkError::UnknownVersion { version: 1027 });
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
