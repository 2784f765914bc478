//! Every target over its seeds, among which are the inputs that once failed.

use std::path::Path;
use std::{fs, panic};

use nemoroth_fuzz::{TARGETS, Target};

#[test]
fn every_seed_passes() {
    let mut failed = Vec::new();
    for Target { name, check } in TARGETS {
        let seeds: Vec<_> = fs::read_dir(Path::new("seeds").join(name)).unwrap().collect();
        assert!(!seeds.is_empty(), "{name} has no seeds");
        for path in seeds.into_iter().map(|seed| seed.unwrap().path()) {
            let input = fs::read(&path).unwrap();
            failed.extend(panic::catch_unwind(|| check(&input)).err().map(|_| path));
        }
    }
    assert!(failed.is_empty(), "{failed:?}");
}
