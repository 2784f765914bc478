//! The committed header matches the sources and the built library.

use std::path::Path;

#[test]
fn the_header_is_up_to_date() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    let builder = cbindgen::Builder::new().with_config(config).with_src(root.join("src/lib.rs"));
    let mut generated = Vec::new();
    builder.generate().unwrap().write(&mut generated);
    let path = root.join("../include/nemoroth.h");
    if std::env::var_os("UPDATE_HEADER").is_some() {
        std::fs::write(&path, &generated).unwrap();
    }
    assert!(
        std::fs::read_to_string(path)
            .unwrap()
            .lines()
            .eq(str::from_utf8(&generated).unwrap().lines()),
        "include/nemoroth.h is stale: run UPDATE_HEADER=1 cargo test -p nemoroth-ffi"
    );
}

#[test]
fn the_version_number_is_the_packages() {
    let parts = env!("CARGO_PKG_VERSION").split('.').map(|part| part.parse::<u32>().unwrap());
    assert_eq!(nemoroth::nemoroth_version_number(), parts.fold(0, |sum, part| sum * 1000 + part));
}

/// The names that are followed by a parenthesis, outside comments.
#[cfg(target_os = "linux")]
fn declared_functions(header: &str) -> std::collections::BTreeSet<&str> {
    header
        .lines()
        .filter(|line| !line.trim_start().starts_with(['*', '/']))
        .filter_map(|line| line.split_once('(')?.0.rsplit([' ', '*']).next())
        .filter(|name| name.starts_with("nemoroth_"))
        .collect()
}

#[cfg(target_os = "linux")]
#[test]
fn the_library_exports_just_what_the_header_declares() {
    // Cargo builds the library into the folder of this test's program.
    let library = std::env::current_exe().unwrap().with_file_name("libnemoroth.so");
    let listing = std::process::Command::new("nm")
        .args(["--dynamic", "--defined-only", "--portability"])
        .arg(library)
        .output()
        .expect("nm, of binutils, is installed");
    assert!(listing.status.success(), "{}", String::from_utf8_lossy(&listing.stderr));
    let symbols = String::from_utf8(listing.stdout).unwrap();
    let exported = symbols.lines().filter_map(|line| line.split(' ').next()).collect();

    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../include/nemoroth.h");
    let header = std::fs::read_to_string(path).unwrap();
    let declared = declared_functions(&header);
    assert!(declared.contains("nemoroth_version"));
    let on_one_side: Vec<_> = declared.symmetric_difference(&exported).collect();
    assert!(on_one_side.is_empty(), "exported or declared, but not both: {on_one_side:?}");
}
