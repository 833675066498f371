//! Positions from Python's values: text, lists and NumPy's arrays.

use numpy::{
    Element, PyArrayDescrMethods, PyArrayDyn, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods,
};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};
use slidebase::{Error, Goal, Move, Position, Solver};

use crate::codes::{Codes, HOLE};
use crate::errors::{bad, bad_value, in_row, raised};
use crate::steps::MOVES;

/// Many positions, copied out of Python's reach, so that they can be read without the GIL.
pub struct Rows {
    pub codes: Vec<i16>,
    /// The codes in each row.
    pub width: usize,
    /// The shape of the array that they came from, or would have.
    pub shape: Vec<usize>,
}

/// One position, in any form.
pub fn position(solver: &Solver, codes: &Codes, value: &Bound<PyAny>) -> PyResult<Position> {
    read_position(solver, codes, value)?.map_err(raised)
}

/// The inner error is what is wrong with the position.
fn read_position(solver: &Solver, codes: &Codes, value: &Bound<PyAny>) -> PyResult<Result<Position, Error>> {
    if let Ok(text) = value.cast::<PyString>() {
        return Ok(solver.read_position(text.to_string_lossy().as_bytes()));
    }
    if let Ok(shown) = value.cast::<crate::position::Position>() {
        return Ok(solver.read_position(shown.get().__str__().as_bytes()));
    }
    let Ok(array) = as_array(value) else { return Ok(Err(bad("its rows differ in length"))) };
    if let Err(cause) = check_shape(&codes.goal, array.shape()) {
        return Ok(Err(cause));
    }
    if array.dtype().kind() == b'U' {
        let labels: Vec<String> = array.call_method0("ravel")?.call_method0("tolist")?.extract()?;
        let labels: Vec<&str> = labels.iter().map(String::as_str).collect();
        return Ok(codes.goal.arrange(&labels).map_err(Error::from));
    }
    let cells = narrowed(codes, &array)?.map_err(|(_, cause)| cause);
    Ok(cells.and_then(|cells| codes.decode(&cells)))
}

/// An array of shape (N, height, width) or (N, cells), or a list of positions in any form.
pub fn rows(solver: &Solver, codes: &Codes, value: &Bound<PyAny>) -> PyResult<Rows> {
    if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
        let mut all = Vec::new();
        for (row, item) in value.try_iter()?.enumerate() {
            let position = read_position(solver, codes, &item?)?.map_err(|cause| in_row(row, cause))?;
            all.extend(codes.encode(&position));
        }
        let board = codes.goal.board();
        let shape = vec![value.len()?, board.height(), board.width()];
        return Ok(Rows { codes: all, width: board.area(), shape });
    }
    let array = as_array(value)?;
    let Some((_, shape)) = array.shape().split_first() else {
        return Err(bad_value("give an array or a list of positions, not a single value"));
    };
    check_shape(&codes.goal, shape).map_err(|cause| in_row(0, cause))?;
    let width = shape.iter().product();
    let all = narrowed(codes, &array)?.map_err(|(index, cause)| in_row(index / width, cause))?;
    Ok(Rows { codes: all, width, shape: array.shape().to_vec() })
}

/// A move for each of `rows` boards, from integers.
pub fn moves(value: &Bound<PyAny>, rows: usize) -> PyResult<Vec<Move>> {
    let array = as_array(value)?;
    if array.shape() != [rows] {
        return Err(bad_value(format_args!("moves: the shape must be [{rows}], not {:?}", array.shape())));
    }
    if rows > 0 && !b"iu".contains(&array.dtype().kind()) {
        return Err(bad_value(format_args!("moves: they are integers, not {}", array.dtype())));
    }
    let numbers = array.call_method1("astype", ("int64",))?.cast_into::<PyArrayDyn<i64>>()?;
    let read = |(row, &number): (usize, &i64)| {
        let step = usize::try_from(number).ok().and_then(|number| MOVES.get(number).copied());
        step.ok_or_else(|| {
            in_row(row, bad(format_args!("there is no move {number}: 0 to 3 are U, D, L and R"))).into()
        })
    };
    numbers.try_readonly()?.as_slice()?.iter().enumerate().map(read).collect()
}

fn as_array<'py>(value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyUntypedArray>> {
    if let Ok(array) = value.cast::<PyUntypedArray>() {
        return Ok(array.clone());
    }
    Ok(value.py().import("numpy")?.call_method1("asarray", (value,))?.cast_into()?)
}

fn check_shape(goal: &Goal, shape: &[usize]) -> Result<(), Error> {
    let board = goal.board();
    let (height, width) = (board.height(), board.width());
    match *shape {
        [rows, columns] if rows == height && columns == width => Ok(()),
        [cells] if cells == board.area() || cells == board.cell_count() => Ok(()),
        _ => {
            let area = board.area();
            Err(bad(format_args!("a position has the shape [{height}, {width}] or [{area}], not {shape:?}")))
        }
    }
}

/// The array's items in order as codes; or the index of one that cannot be, and why.
fn narrowed(codes: &Codes, array: &Bound<PyUntypedArray>) -> PyResult<Result<Vec<i16>, (usize, Error)>> {
    let dtype = array.dtype();
    let is_plain =
        array.is_c_contiguous() && array.is_aligned() && dtype.is_native_byteorder() != Some(false);
    let array = match is_plain {
        true => array.clone().into_any(),
        false => {
            let native = dtype.call_method1("newbyteorder", ("=",))?;
            array.py().import("numpy")?.call_method1("require", (array, native, "CA"))?
        }
    };
    if let Ok(array) = array.cast::<PyArrayDyn<i16>>() {
        return Ok(Ok(array.try_readonly()?.as_slice()?.to_vec()));
    }
    macro_rules! try_types {
        ($($integer:ty)*) => {$(
            if let Ok(array) = array.cast::<PyArrayDyn<$integer>>() {
                return Ok(narrow(codes, array.try_readonly()?.as_slice()?, -1_i64 as $integer));
            }
        )*};
    }
    try_types!(i64 i32 i8 u8 u16 u32 u64);
    Ok(Err((0, bad(format_args!("tiles are integers, not {dtype}")))))
}

/// As unsigned, `minus_one` is the type's greatest number. It is a hole unless it is a tile, as 255 may be.
fn narrow<T>(codes: &Codes, items: &[T], minus_one: T) -> Result<Vec<i16>, (usize, Error)>
where
    T: Element + Copy + PartialEq + TryInto<i16> + std::fmt::Display,
{
    // No tile has this code, so the first pass needs no branch.
    const UNFIT: i16 = i16::MIN;
    let as_tile: Option<i16> = minus_one.try_into().ok();
    let its_code = as_tile.filter(|&code| codes.is_used(code)).unwrap_or(HOLE);
    let code = |&item: &T| if item == minus_one { its_code } else { item.try_into().unwrap_or(UNFIT) };
    let all: Vec<i16> = items.iter().map(code).collect();
    match all.contains(&UNFIT).then(|| all.iter().position(|&code| code == UNFIT)).flatten() {
        Some(index) => Err((index, bad(format_args!("there is no tile {}", items[index])))),
        None => Ok(all),
    }
}
