//! A C caller's progress callback.

use std::ops::ControlFlow;

use libc::c_void;
use nemoroth_search::Stop;

/// What a progress callback answers.
#[repr(i32)]
#[derive(Clone, Copy, Debug)]
pub enum nemoroth_reply {
    /// The work goes on.
    Continue = 0,
    /// The work ends as if it had been stopped.
    Stop = 1,
}

type Function<Report> = unsafe extern "C" fn(*const Report, *mut c_void) -> i32;

pub(crate) struct Callback<Report> {
    function: Option<Function<Report>>,
    user_data: *mut c_void,
}

// SAFETY: `user_data` is only handed back to the function, which the header says runs on the
// working thread.
unsafe impl<Report> Send for Callback<Report> {}

impl<Report> Callback<Report> {
    /// # Safety
    /// `function` may be called with `user_data` for as long as the result lives.
    pub(crate) unsafe fn new(function: Option<Function<Report>>, user_data: *mut c_void) -> Self {
        Callback { function, user_data }
    }

    /// Passes a report on, and returns the reply.
    pub(crate) fn ask(&self, report: &Report) -> ControlFlow<()> {
        // SAFETY: by the contract of `new`.
        let reply = self.function.map(|function| unsafe { function(report, self.user_data) });
        if reply.is_none_or(|reply| reply == nemoroth_reply::Continue as i32) {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }

    /// Passes a report on, and requests the stop if the reply asks for that.
    pub(crate) fn tell(&self, report: &Report, stop: &Stop) {
        if self.ask(report).is_break() {
            stop.request();
        }
    }
}
