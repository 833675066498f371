//! Positions from Python's values: text, lists and NumPy's arrays.

use numpy::{
    Element, PyArrayDescrMethods, PyArrayDyn, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods,
};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};
use slidebase::{Position, PositionReader, Target};

use crate::codes::{Codes, HOLE};
use crate::errors::{bad_row, bad_value};
use crate::results;

/// Many positions, copied out of Python's reach, so that they can be read without the GIL.
pub struct Rows {
    pub codes: Vec<i16>,
    /// The codes in each row.
    pub width: usize,
}

/// One position, in any form.
pub fn position(codes: &Codes, value: &Bound<PyAny>) -> PyResult<Position> {
    read_position(codes, value)?.map_err(bad_value)
}

/// The inner error is what is wrong with the position.
fn read_position(codes: &Codes, value: &Bound<PyAny>) -> PyResult<Result<Position, String>> {
    if let Ok(text) = value.cast::<PyString>() {
        return Ok(from_text(&codes.target, &text.to_string_lossy()));
    }
    if let Ok(shown) = value.cast::<results::Position>() {
        return Ok(from_text(&codes.target, &shown.get().__str__()));
    }
    let Ok(array) = as_array(value) else { return Ok(Err("its rows differ in length".into())) };
    if let Err(cause) = check_shape(&codes.target, array.shape()) {
        return Ok(Err(cause));
    }
    if array.dtype().kind() == b'U' {
        let labels: Vec<String> = array.call_method0("ravel")?.call_method0("tolist")?.extract()?;
        let labels: Vec<&str> = labels.iter().map(String::as_str).collect();
        return Ok(codes.target.position(&labels).map_err(|error| error.to_string()));
    }
    let cells = narrowed(codes, &array)?.map_err(|(_, cause)| cause);
    Ok(cells.and_then(|cells| codes.decode(&cells, &mut Vec::new())))
}

fn from_text(target: &Target, text: &str) -> Result<Position, String> {
    // Rows of plain numbers need no reader, which would take most of a call's time to set up.
    let is_plain = text.bytes().all(|byte| byte.is_ascii_digit() || b" /#".contains(&byte));
    if is_plain
        && target.shows_numbers()
        && let Ok(position) = text.parse::<Position>()
        && position.board() == target.board()
    {
        return Ok(position);
    }
    let mut entries = PositionReader::new(text.as_bytes()).toward(target.clone());
    match (entries.next(), entries.next()) {
        (Some(Ok(entry)), None) if entry.goal.as_ref().is_some_and(|goal| goal != target.goal()) => {
            Err("the text has a goal of its own, which is not this solver's".into())
        }
        (Some(Ok(entry)), None)
            if entry.target.as_ref().is_some_and(|own| own.to_string() != target.to_string()) =>
        {
            Err("the position has labels that this solver's goal lacks".into())
        }
        (Some(Ok(entry)), None) => Ok(entry.position),
        (Some(Err(error)), _) => Err(error.to_string()),
        _ => Err("the text must hold exactly one position".into()),
    }
}

/// An array of shape (N, height, width) or (N, cells), or a list of positions in any form.
pub fn rows(codes: &Codes, value: &Bound<PyAny>) -> PyResult<Rows> {
    if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
        let mut all = Vec::new();
        for (row, item) in value.try_iter()?.enumerate() {
            let position = read_position(codes, &item?)?.map_err(|cause| bad_row(row, cause))?;
            all.extend(codes.encode(&position));
        }
        return Ok(Rows { codes: all, width: codes.target.board().area() });
    }
    let array = as_array(value)?;
    let Some((_, shape)) = array.shape().split_first() else {
        return Err(bad_value("give an array or a list of positions, not a single value"));
    };
    check_shape(&codes.target, shape).map_err(|cause| bad_row(0, cause))?;
    let width = shape.iter().product();
    let all = narrowed(codes, &array)?.map_err(|(index, cause)| bad_row(index / width, cause))?;
    Ok(Rows { codes: all, width })
}

fn as_array<'py>(value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyUntypedArray>> {
    if let Ok(array) = value.cast::<PyUntypedArray>() {
        return Ok(array.clone());
    }
    Ok(value.py().import("numpy")?.call_method1("asarray", (value,))?.cast_into()?)
}

fn check_shape(target: &Target, shape: &[usize]) -> Result<(), String> {
    let board = target.board();
    let (height, width) = (board.height(), board.width());
    match *shape {
        [rows, columns] if rows == height && columns == width => Ok(()),
        [cells] if cells == board.area() || cells == board.cell_count() => Ok(()),
        _ => {
            Err(format!("a position has the shape [{height}, {width}] or [{}], not {shape:?}", board.area()))
        }
    }
}

/// The array's items in order as codes; or the index of one that cannot be, and why.
fn narrowed(codes: &Codes, array: &Bound<PyUntypedArray>) -> PyResult<Result<Vec<i16>, (usize, String)>> {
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
    Ok(Err((0, format!("tiles are integers, not {dtype}"))))
}

/// As unsigned, `minus_one` is the type's greatest number. It is a hole unless it is a tile, as 255 may be.
fn narrow<T>(codes: &Codes, items: &[T], minus_one: T) -> Result<Vec<i16>, (usize, String)>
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
        Some(index) => Err((index, format!("there is no tile {}", items[index]))),
        None => Ok(all),
    }
}
