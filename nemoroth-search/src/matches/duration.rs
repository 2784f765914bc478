//! Times as people type them.

use std::time::Duration;

/// Why a text is not a time.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DurationError {
    /// A bare number, where none has a meaning.
    #[error("`{0}` is not a time with a unit")]
    NoUnit(String),
    /// Anything else that cannot be read, such as a negative time.
    #[error("`{0}` is not a time such as 500ms, 2s or 1m")]
    Unreadable(String),
}

/// Reads a time such as `500ms`, `1.5s` or `1h 30m`. A bare number counts `bare_unit`s; without
/// one, it is refused unless it is `0`.
///
/// ```
/// use std::time::Duration;
///
/// use nemoroth_search::matches::parse_duration;
///
/// let minute = Duration::from_secs(60);
/// assert_eq!(parse_duration("90s", None), parse_duration("1.5", Some(minute)));
/// assert!(parse_duration("1.5", None).is_err());
/// ```
pub fn parse_duration(text: &str, bare_unit: Option<Duration>) -> Result<Duration, DurationError> {
    let text = text.trim();
    if let Ok(time) = humantime::parse_duration(text) {
        return Ok(time);
    }
    let unreadable = || DurationError::Unreadable(text.to_owned());
    let number: f64 = text.parse().map_err(|_| unreadable())?;
    let unit = bare_unit.ok_or_else(|| DurationError::NoUnit(text.to_owned()))?;
    Duration::try_from_secs_f64(number * unit.as_secs_f64()).map_err(|_| unreadable())
}
