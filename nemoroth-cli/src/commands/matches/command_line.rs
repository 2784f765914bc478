//! Splitting an engine's command line into words.

use std::ffi::OsString;

use anyhow::{Context, Result};

/// What a backslash escapes, except on Windows. Before anything else it is part of a path.
const ESCAPED: &str = " \t\"'`$&;()";
/// Stands for a backslash that is kept, since no argument can hold this character.
const KEPT: &str = "\0";

/// The words of `line` as a shell would split it, but with the backslashes of Windows paths.
pub fn split(line: &str) -> Result<Vec<OsString>> {
    let mut pieces = line.split('\\');
    let mut masked = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let escapes = !cfg!(windows) && piece.starts_with(|next| ESCAPED.contains(next));
        masked += if escapes { "\\" } else { KEPT };
        masked += piece;
    }
    let words = shlex::split(&masked).with_context(|| format!("`{line}` leaves a quote open"))?;
    Ok(words.iter().map(|word| word.replace(KEPT, "\\").into()).collect())
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn windows_paths_keep_their_backslashes() {
        for path in [r"C:\engines\new.exe", r"..\_old\1.exe", r"\\host\share\x.exe", r"C:\nets\"] {
            assert_eq!(split(&format!("run {path}")).unwrap(), ["run", path]);
        }
        assert_eq!(split(r#""C:\My Files\x.exe" uci"#).unwrap(), [r"C:\My Files\x.exe", "uci"]);
    }

    #[test]
    #[cfg(unix)]
    fn spaces_and_quotes_are_still_escaped() {
        assert_eq!(
            split(r#"my\ engine "a \"b\"" 'c\ d'"#).unwrap(),
            ["my engine", "a \"b\"", r"c\ d"]
        );
    }
}
