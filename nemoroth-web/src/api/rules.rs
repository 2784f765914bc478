//! The list of rule options.

use nemoroth_core::Rules;
use serde_json::{Value, json};

use super::request::Empty;
use super::{ApiError, Task};

pub fn list(_: Empty, _: &mut Task) -> Result<Value, ApiError> {
    Ok(listing())
}

pub fn listing() -> Value {
    json!({ "options": Rules::OPTIONS, "sets": Rules::SETS })
}
