//! The samples of one step of training, as `train/samples.py` reads them.
//!
//! A batch is the share of the stream that is done, and then its fields in order. Each of those is a
//! 32-bit length and so many 16-bit numbers, all little-endian. Fractions are in 65,535ths.

use std::io::{self, Write};

use nemoroth_search::{network_bucket, network_inputs};

use super::sample::Sample;

const SAMPLES: usize = 2048;

#[derive(Default)]
pub struct Batch {
    /// For each sample, the mover's and then the opponent's.
    features: Vec<u16>,
    feature_counts: Vec<u16>,
    buckets: Vec<u16>,
    chances: Vec<u16>,
}

impl Batch {
    pub fn is_full(&self) -> bool {
        self.buckets.len() == SAMPLES
    }

    pub fn push(&mut self, sample: &Sample) {
        for side in network_inputs(&sample.position) {
            self.feature_counts.push(side.len() as u16);
            self.features.extend(side);
        }
        self.buckets.push(network_bucket(&sample.position) as u16);
        self.chances.push(fraction(sample.chance));
    }

    /// An empty batch writes nothing.
    pub fn write(self, out: &mut impl Write, progress: f64) -> io::Result<()> {
        if self.buckets.is_empty() {
            return Ok(());
        }
        for field in [
            vec![fraction(progress)],
            self.features,
            self.feature_counts,
            self.buckets,
            self.chances,
        ] {
            let numbers: Vec<_> = field.into_iter().map(u16::to_le_bytes).collect();
            out.write_all(&(numbers.len() as u32).to_le_bytes())?;
            out.write_all(numbers.as_flattened())?;
        }
        out.flush()
    }
}

fn fraction(share: f64) -> u16 {
    (share * f64::from(u16::MAX)).round() as u16
}
