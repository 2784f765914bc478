//! The handlers as a WebAssembly module. `static/engine/worker.js` is its host.
#![cfg(target_arch = "wasm32")]
#![allow(unsafe_code, reason = "the boundary with JavaScript")]

use std::time::Duration;

use nemoroth_search::Stop;
use nemoroth_search::job::Host;
use nemoroth_web::Api;
use serde_json::json;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    safe fn is_stopped() -> bool;
    /// Copies the call's name and its request, one after the other.
    unsafe fn receive(into: *mut u8);
    /// Reads a JSON object with one key, which says what it holds.
    safe fn send(json: *const u8, length: usize);
}

const HOST: Host =
    Host { now: || Duration::from_secs_f64(milliseconds() / 1000.0), is_stopped: || is_stopped() };

fn post(key: &str, json: impl std::fmt::Display) {
    let message = format!("{{\"{key}\":{json}}}");
    send(message.as_ptr(), message.len());
}

/// Makes the handlers, which last as long as the worker.
#[unsafe(no_mangle)]
extern "C" fn start(table_memory_mb: u32) -> &'static Api {
    // A failed allocation also ends in a trap, and only this message tells a panic from it.
    std::panic::set_hook(Box::new(|panic| post("panic", json!(panic.to_string()))));
    Box::leak(Box::new(Api::with_table_memory(table_memory_mb)))
}

/// Answers a call, or for the name `costs`, says what each call costs.
#[unsafe(no_mangle)]
extern "C" fn call(api: &Api, name_length: usize, request_length: usize) {
    let mut bytes = vec![0; name_length + request_length];
    // SAFETY: the host copies just as many bytes as it has announced.
    unsafe { receive(bytes.as_mut_ptr()) };
    let (name, request) = bytes.split_at(name_length);
    let name = String::from_utf8_lossy(name);
    if name == "costs" {
        return post("result", json!(Api::costs()));
    }
    match api.call(&name, request, &Stop::hosted(HOST), |json| post("progress", json)) {
        Ok(json) => post("result", json),
        Err(error) => post("error", json!(error)),
    }
}
