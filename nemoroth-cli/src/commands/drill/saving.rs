//! The text of the file that keeps a drill's progress.

use anyhow::{Context, Result, ensure};
use nemoroth_search::drill::Progress;
use serde_json::{Value, json};

use crate::files::{Format, Stored};

/// This key holds the version, and tells the file from other JSON.
const SIGNATURE: &str = "nemoroth drill";
const VERSION: u64 = 1;

const FOREIGN: &str = "it holds no drill's progress; name another file";
const DAMAGED: &str = "it is damaged";

impl Stored for Progress {
    const FORMAT: Format = Format::Json;

    fn from_text(text: &str) -> Result<Progress> {
        ensure!(text.contains(SIGNATURE), FOREIGN);
        let mut whole: Value = serde_json::from_str(text).context(DAMAGED)?;
        let version = whole[SIGNATURE].as_u64().context(FOREIGN)?;
        ensure!(version <= VERSION, "it is of version {version}, from a later release");
        serde_json::from_value(whole["progress"].take()).context(DAMAGED)
    }

    fn to_text(&self) -> String {
        format!("{:#}\n", json!({ SIGNATURE: VERSION, "progress": self }))
    }
}
