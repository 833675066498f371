//! C's pointers as Rust's references. Each function trusts that a pointer is null or valid for the call.

use std::ffi::{CStr, c_char};
use std::slice;

use slidebase::Error;

use crate::status::c_string;

#[cold]
pub fn bad(name: &str, advice: impl ToString) -> Error {
    Error::in_option(name)(Error::BadValue(advice.to_string()))
}

/// Refuses a null pointer.
#[inline]
pub fn given<T>(name: &str, pointer: Option<T>) -> Result<T, Error> {
    pointer.ok_or_else(|| Error::missing_option(name))
}

pub unsafe fn text<'a>(name: &str, pointer: *const c_char) -> Result<&'a str, Error> {
    // SAFETY: the caller gives null, or text that ends with a zero.
    let text = (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) });
    given(name, text)?.to_str().map_err(|_| bad(name, "give it in UTF-8"))
}

#[inline]
pub unsafe fn items<'a, T>(name: &str, pointer: *const T, count: usize) -> Result<&'a [T], Error> {
    // SAFETY: the caller gives null, or `count` items.
    given(name, (!pointer.is_null()).then(|| unsafe { slice::from_raw_parts(pointer, count) }))
}

/// Writes `tiles` where C has room for `count` cells.
pub unsafe fn fill(pointer: *mut u16, count: usize, tiles: &[u16]) -> Result<(), Error> {
    given("tiles", (!pointer.is_null()).then_some(()))?;
    if count != tiles.len() {
        return Err(bad("count", format_args!("give {}, not {count}", tiles.len())));
    }
    // SAFETY: the caller gives room for `count` cells, and `tiles` is the library's own memory.
    unsafe { pointer.copy_from_nonoverlapping(tiles.as_ptr(), count) };
    Ok(())
}

/// Text that C then owns.
pub fn give(text: &str) -> *mut c_char {
    c_string(text).into_raw()
}

/// Frees text that a call gave as `char **`. Null is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn slidebase_free(text: *mut c_char) {
    if !text.is_null() {
        // SAFETY: it came from `give`, unchanged in length, and is freed once.
        drop(unsafe { std::ffi::CString::from_raw(text) });
    }
}
