//! Full tables: the distance of every position, stored only where the blank is on a hub. The hubs are a
//! feedback vertex set: they cut every cycle that the blank can walk.
//!
//! Each module builds on those before it: `cells` numbers the board, `graph` joins cells or lines into
//! nodes, `layout` says where a hub's entries lie, `routes` lists the ways from hub to hub, `view` lays a
//! caller's positions on the table's board, the rankers find where each way ends, and `walk` follows the ways.
//! `table` puts them together, and `shell` and `prove` read a whole table.

mod bundle;
mod cells;
mod graph;
mod label_ranker;
mod layout;
mod prove;
mod ranker;
mod routes;
mod shell;
mod table;
mod view;
mod walk;

pub use cells::{Arrangement, CellGraph};
pub use graph::{Edge, Node, NodeGraph};
pub use layout::Layout;
pub use routes::widest_fork;
pub use shell::Shell;
pub use table::Table;
