//! What JavaScript calls; npm/engine.js is the other side. A call that fails throws the JSON of its error.

use slidebase::Error;
use slidebase::report::ErrorReport;
use wasm_bindgen::prelude::*;

use crate::host::Host;
use crate::session::Session;

/// The tables in memory, and the questions that they answer.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Api(Session);

#[wasm_bindgen]
impl Api {
    /// It has no tables yet.
    #[wasm_bindgen(constructor)]
    pub fn new(host: Host) -> Api {
        Api(Session::new(host))
    }

    /// The JSON of a route's answer. `query` is `name=value&...`.
    pub fn ask(&self, route: &str, query: &str) -> Result<String, String> {
        self.0.ask(route, query).map_err(json)
    }

    /// The bytes of the table that the route `build` would build.
    pub fn build(&self, query: &str) -> Result<Vec<u8>, String> {
        self.0.build(query).map_err(json)
    }

    /// Answers from this table from now on.
    #[wasm_bindgen(js_name = addTable)]
    pub fn add_table(&mut self, bytes: Vec<u8>) -> Result<(), String> {
        self.0.add_table(bytes).map_err(json)
    }

    /// Answers from the table whose pieces have all arrived.
    #[wasm_bindgen(js_name = addPieces)]
    pub fn add_pieces(&mut self, pieces: Pieces) -> Result<(), String> {
        self.add_table(pieces.0)
    }
}

/// A table that arrives piece by piece, so that it is never in memory twice.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Pieces(Vec<u8>);

#[wasm_bindgen]
impl Pieces {
    /// Room for `length` bytes.
    #[wasm_bindgen(constructor)]
    pub fn new(length: usize) -> Pieces {
        Pieces(Vec::with_capacity(length))
    }

    /// Adds the next piece.
    pub fn write(&mut self, piece: &[u8]) {
        self.0.extend_from_slice(piece);
    }
}

fn json(error: Error) -> String {
    serde_json::to_string(&ErrorReport::from(&error)).expect("it is plain data")
}
