//! Reading a request's fields. One that nothing reads is refused, since the answer would be to
//! another question.

use std::fmt::Display;
use std::ops::RangeInclusive;

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::ApiError;

/// What a call is asked, or a part of it that several calls share.
pub trait Request: Sized {
    /// Takes its own fields, and leaves the others.
    fn take(fields: &mut Fields) -> Result<Self, ApiError>;
}

/// The request of a call that has no fields.
pub struct Empty;

impl Request for Empty {
    fn take(_: &mut Fields) -> Result<Self, ApiError> {
        Ok(Empty)
    }
}

/// Reads a whole request.
pub fn read<T: Request>(body: &[u8]) -> Result<T, ApiError> {
    let left = serde_json::from_slice(body)
        .map_err(|cause| ApiError::bad_request(format!("bad JSON request: {cause}")))?;
    let mut fields = Fields { left, known: Vec::new(), missing: None };
    let request = T::take(&mut fields)?;
    fields.finish()?;
    Ok(request)
}

/// The fields of a request that are not yet taken. A null is the same as no field.
pub struct Fields {
    left: Map<String, Value>,
    known: Vec<&'static str>,
    /// It is reported last, because it is often there under a misspelt name.
    missing: Option<&'static str>,
}

impl Fields {
    pub fn part<T: Request>(&mut self) -> Result<T, ApiError> {
        T::take(self)
    }

    pub fn optional<T: DeserializeOwned>(
        &mut self,
        name: &'static str,
    ) -> Result<Option<T>, ApiError> {
        if !self.known.contains(&name) {
            self.known.push(name);
        }
        let value = self.left.remove(name).unwrap_or_default();
        serde_json::from_value(value)
            .map_err(|cause| ApiError::bad_request(format!("field `{name}`: {cause}")))
    }

    pub fn or_default<T: DeserializeOwned + Default>(
        &mut self,
        name: &'static str,
    ) -> Result<T, ApiError> {
        Ok(self.optional(name)?.unwrap_or_default())
    }

    pub fn required<T: DeserializeOwned + Default>(
        &mut self,
        name: &'static str,
    ) -> Result<T, ApiError> {
        let value = self.optional(name)?;
        if value.is_none() {
            self.missing.get_or_insert(name);
        }
        Ok(value.unwrap_or_default())
    }

    /// A number that is refused outside its range.
    pub fn within<T: DeserializeOwned + PartialOrd + Display>(
        &mut self,
        name: &'static str,
        range: RangeInclusive<T>,
    ) -> Result<Option<T>, ApiError> {
        match self.optional(name)? {
            Some(number) if !range.contains(&number) => Err(ApiError::over_limit(format!(
                "{name} must be from {} to {}",
                range.start(),
                range.end()
            ))),
            number => Ok(number),
        }
    }

    pub fn is_number(&self, name: &str) -> bool {
        self.left.get(name).is_some_and(Value::is_number)
    }

    /// Refuses two fields that say the same thing, or contradict each other.
    pub fn exclusive(&self, one: &str, other: &str) -> Result<(), ApiError> {
        let is_given = |name| self.left.get(name).is_some_and(|value| !value.is_null());
        if is_given(one) && is_given(other) {
            return Err(ApiError::bad_request(format!("give `{one}` or `{other}`, not both")));
        }
        Ok(())
    }

    fn finish(self) -> Result<(), ApiError> {
        if let Some(unknown) = self.left.keys().next() {
            let known = if self.known.is_empty() { "none" } else { &self.known.join(", ") };
            let message = format!("unknown field `{unknown}`; this call takes {known}");
            return Err(ApiError::bad_request(message));
        }
        match self.missing {
            Some(name) => Err(ApiError::bad_request(format!("missing field `{name}`"))),
            None => Ok(()),
        }
    }
}
