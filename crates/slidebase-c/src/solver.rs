//! Opening and closing a solver.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::ptr::null_mut;

use slidebase::{Command, Error, Options, Solver, TableFile, Tablebase};
use slidebase_gen::Generator;

use crate::pointers::{self, bad, given};
use crate::status::{Status, status};

/// These choose a goal for each position, or add to a row of output. A solver has one goal, and no rows.
const NOT_IN_C: [&str; 4] = ["default_goal", "timing", "all", "limit"];

/// Answers questions about one board and goal.
#[derive(Debug)]
pub struct Handle(pub Solver);

/// Opens a solver, which `slidebase_close` ends. After a failure `*solver` is null.
///
/// `folder` holds the tables, and missing ones are built there when they are first needed. Null is the command
/// line's folder, and ":memory:" is none: small tables are then built in memory.
/// `board` is "twelve", "WxH", or a goal written out.
/// `options` is null, or names and values in turn and then a null: {"goal", "first", "time_limit", "0.1", NULL}.
/// They are those of the command `solve`, with _ for -.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn slidebase_open(
    folder: *const c_char,
    board: *const c_char,
    options: *const *const c_char,
    solver: Option<&mut MaybeUninit<*mut Handle>>,
) -> Status {
    status(|| {
        let out = given("solver", solver)?.write(null_mut());
        // SAFETY: the header's rule for pointers.
        let folder = (!folder.is_null()).then(|| unsafe { pointers::text("folder", folder) }).transpose()?;
        let tablebase = match folder {
            None => Tablebase::default(),
            Some(":memory:") => Tablebase::in_memory(),
            Some(folder) => Tablebase::new(folder),
        };
        // SAFETY: likewise.
        *out = Box::into_raw(Box::new(Handle(unsafe { open(tablebase, board, options) }?)));
        Ok(())
    })
}

/// As `slidebase_open` with ":memory:", and with one table: the `size` bytes of a file that
/// `slidebase generate` wrote for this board. They are copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn slidebase_open_bytes(
    bytes: *const u8,
    size: usize,
    board: *const c_char,
    options: *const *const c_char,
    solver: Option<&mut MaybeUninit<*mut Handle>>,
) -> Status {
    status(|| {
        let out = given("solver", solver)?.write(null_mut());
        // SAFETY: the header's rule for pointers.
        let table = TableFile::from_bytes(unsafe { pointers::items("bytes", bytes, size) }?.to_vec())?;
        let name = table.identity().name();
        // SAFETY: likewise.
        let opened = unsafe { open(Tablebase::in_memory().with_table(table), board, options) }?;
        if opened.file_in_use().is_none() {
            return Err(bad("bytes", format_args!("the table {name} does not serve this goal and metric")));
        }
        *out = Box::into_raw(Box::new(Handle(opened)));
        Ok(())
    })
}

unsafe fn open(
    tablebase: Tablebase,
    board: *const c_char,
    mut pairs: *const *const c_char,
) -> Result<Solver, Error> {
    let mut options = Options::default();
    // SAFETY: each is text, and the list is read no further than its first null.
    unsafe {
        options.set(Command::Solve, "board", pointers::text("board", board)?)?;
        while !pairs.is_null() && !pairs.read().is_null() {
            let name = pointers::text("options", pairs.read())?;
            if NOT_IN_C.contains(&name) {
                return Err(bad(name, "it has no meaning in C"));
            }
            options.set(Command::Solve, name, pointers::text(name, pairs.add(1).read())?)?;
            pairs = pairs.add(2);
        }
    }
    tablebase.with_builder(Generator::new()).solver(options.goal_of_board()?).with(options)
}

/// Builds and opens the solver's table now, so that the first question does not wait for that.
#[unsafe(no_mangle)]
pub extern "C" fn slidebase_prepare(solver: Option<&Handle>) -> Status {
    status(|| given("solver", solver)?.0.prepare())
}

/// Ends a solver that no other thread is using. Null is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn slidebase_close(solver: Option<Box<Handle>>) {
    drop(solver);
}
