//! What the paths among the arguments stand for.

use std::path::Path;

/// Whether `path` is `-`, which stands for standard input or output.
pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// Whether `path` is a folder that exists.
pub fn is_folder(path: &Path) -> bool {
    !is_stdin(path) && path.is_dir()
}

/// Whether `path` ends in a slash, so that it can be no file.
pub fn names_a_folder(path: &Path) -> bool {
    path.to_string_lossy().ends_with(std::path::is_separator)
}

/// What messages call the input at `path`.
pub fn name(path: &Path) -> String {
    if is_stdin(path) { "standard input".to_owned() } else { path.display().to_string() }
}

/// Whether writing to `path` means writing to standard output.
pub fn is_stdout(path: &Path) -> bool {
    ["-", "/dev/stdout", "/dev/fd/1"].map(Path::new).contains(&path)
}

pub(super) fn is_stderr(path: &Path) -> bool {
    ["/dev/stderr", "/dev/fd/2"].map(Path::new).contains(&path)
}
