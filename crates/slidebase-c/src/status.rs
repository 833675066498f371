//! How a call ends: a status, and a message on request. No panic gets past here.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use slidebase::report::ErrorReport;
use slidebase::{Error, ErrorCode};

/// How a call ended. An unsolvable position is an answer, not an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
#[expect(clippy::enum_variant_names, reason = "C has no namespaces")]
pub enum Status {
    /// It did what was asked.
    SlidebaseOk = 0,
    /// The question is wrong, or no method answers it on this board.
    SlidebaseBadInput = 1,
    /// The question needs a table that is not built.
    SlidebaseMissingTable = 2,
    /// The search ended without what the question needs.
    SlidebaseOutOfTime = 3,
    /// A table is damaged, or the machine or the library failed.
    SlidebaseInternal = 4,
}

#[derive(Default)]
struct LastError {
    message: CString,
    kind: CString,
}

thread_local! {
    static LAST_ERROR: RefCell<LastError> = RefCell::default();
}

/// Runs the body of a call.
#[inline]
pub fn status(call: impl FnOnce() -> Result<(), Error>) -> Status {
    // A solver recovers its locks after a panic, and what they guard is only ever added whole.
    match catch_unwind(AssertUnwindSafe(call)) {
        Ok(Ok(())) => Status::SlidebaseOk,
        Ok(Err(error)) => failed(&error),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
            keep(&format!("slidebase failed: {text}"), "crashed");
            Status::SlidebaseInternal
        }
    }
}

#[cold]
fn failed(error: &Error) -> Status {
    let report = ErrorReport::from(error);
    keep(&report.error, report.kind().unwrap_or_default());
    match report.code {
        ErrorCode::BadInput => Status::SlidebaseBadInput,
        ErrorCode::MissingTable => Status::SlidebaseMissingTable,
        ErrorCode::OutOfTime => Status::SlidebaseOutOfTime,
        ErrorCode::Internal => Status::SlidebaseInternal,
    }
}

fn keep(message: &str, kind: &str) {
    let last = LastError { message: c_string(message), kind: c_string(kind) };
    // A call from an exit handler may come after the thread's own values have gone.
    let _ = LAST_ERROR.try_with(|kept| kept.replace(last));
}

fn kept(part: fn(&LastError) -> &CString) -> *const c_char {
    LAST_ERROR.try_with(|last| part(&last.borrow()).as_ptr()).unwrap_or(c"".as_ptr())
}

/// The text, without any zero that would end it early.
pub fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "")).unwrap_or_default()
}

/// Why this thread's last failed call failed. The library keeps the text until the thread's next failure.
#[unsafe(no_mangle)]
pub extern "C" fn slidebase_error_message() -> *const c_char {
    kept(|last| &last.message)
}

/// The same as one word for a program to compare, such as "unknown_option": the `kind` of the JSON API.
#[unsafe(no_mangle)]
pub extern "C" fn slidebase_error_kind() -> *const c_char {
    kept(|last| &last.kind)
}

#[test]
fn a_panic_becomes_a_status_with_its_message() {
    assert_eq!(status(|| panic!("tile {} is lost", 7)), Status::SlidebaseInternal);
    LAST_ERROR.with_borrow(|last| assert_eq!(&*last.message, c"slidebase failed: tile 7 is lost"));
}
