//! Nemoroth in the browser: a JSON [`Api`] of plain functions, and a [`Server`] that offers it over
//! HTTP together with the pages that use it.
//!
//! ```
//! use nemoroth_search::Stop;
//! use nemoroth_web::Api;
//!
//! let request = r#"{"moves": ["Bd3", "Gb6"], "move": "Be5"}"#;
//! let answer = Api::default().call("move", request.as_bytes(), &Stop::default(), |_| {})?;
//! assert!(answer.contains(r#""turn":"black""#));
//! # Ok::<(), nemoroth_web::ApiError>(())
//! ```

mod api;
#[cfg(feature = "server")]
mod server;
pub mod shell;

pub use api::{Api, ApiError, Cost};
#[cfg(feature = "server")]
pub use server::Server;
