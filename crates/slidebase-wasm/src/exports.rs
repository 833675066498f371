//! What JavaScript calls; npm/engine.js is the other side.
//!
//! A call's argument is written into the room that `reserve` gives, and its result is read from the output.

#![expect(unsafe_code, reason = "`no_mangle` exports these names, which nothing else in the module has")]

use std::cell::RefCell;

use slidebase_api::Failure;

use crate::session::Session;

thread_local! {
    static SESSION: RefCell<Session> = RefCell::new(Session::new());
    static INPUT: RefCell<Vec<u8>> = RefCell::default();
    static OUTPUT: RefCell<Vec<u8>> = RefCell::default();
}

/// Makes room for the next call's argument, and returns its address.
#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    OUTPUT.take();
    INPUT.set(vec![0; length]);
    INPUT.with_borrow_mut(|input| input.as_mut_ptr())
}

/// From `route?name=value&...` to the JSON of the answer or the error.
#[unsafe(no_mangle)]
extern "C" fn ask() {
    put_out(SESSION.with_borrow_mut(|session| session.ask(&INPUT.take())).map(String::into_bytes));
}

/// From `name=value&...` to a table's bytes, and true; or to the JSON of an error.
#[unsafe(no_mangle)]
extern "C" fn build() -> bool {
    put_out(SESSION.with_borrow(|session| session.build(&INPUT.take())))
}

/// From a table's bytes to `{}`, or the JSON of an error.
#[unsafe(no_mangle)]
extern "C" fn add_table() {
    put_out(SESSION.with_borrow_mut(|session| session.add_table(INPUT.take())).map(|()| b"{}".to_vec()));
}

#[unsafe(no_mangle)]
extern "C" fn output_start() -> *const u8 {
    OUTPUT.with_borrow(|output| output.as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn output_length() -> usize {
    OUTPUT.with_borrow(Vec::len)
}

/// Returns whether it was a success.
fn put_out(outcome: Result<Vec<u8>, Failure>) -> bool {
    let is_success = outcome.is_ok();
    OUTPUT.set(outcome.unwrap_or_else(|failure| serde_json::to_vec(&failure).expect("it is plain data")));
    is_success
}
