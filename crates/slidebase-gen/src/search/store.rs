//! Where a process keeps its shards between visits.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;
use slidebase::Error;

use super::visit::{Item, Items, Outcome, Visit};
use crate::engine::Buffer;
use crate::sync::lock;

pub(super) trait Store: Sync {
    /// The latest of each item. Every mention stands for one reader, who will not ask again.
    fn read(&self, wanted: &[Item]) -> Result<Items, Error>;

    /// Keeps what a visit made, each item until its last reader has had it.
    fn write(&self, visit: &Visit, outcome: Outcome) -> Result<(), Error>;
}

#[derive(Default)]
pub(super) struct Memory {
    /// Each with the number of readers still to come.
    items: Mutex<FxHashMap<Item, (Arc<Buffer>, u16)>>,
}

impl Memory {
    pub(super) fn insert(&self, items: Items, readers: impl Fn(Item) -> u16) {
        lock(&self.items).extend(items.into_iter().map(|(item, buffer)| (item, (buffer, readers(item)))));
    }

    /// Reads without counting as a reader.
    pub(super) fn peek(&self, wanted: &[Item]) -> Items {
        let items = lock(&self.items);
        wanted.iter().filter_map(|item| Some((*item, items.get(item)?.0.clone()))).collect()
    }

    /// Gives up all but the items that `is_wanted`.
    pub(super) fn retain(&self, is_wanted: impl Fn(Item) -> bool) {
        lock(&self.items).retain(|&item, _| is_wanted(item));
    }
}

impl Store for Memory {
    fn read(&self, wanted: &[Item]) -> Result<Items, Error> {
        let mut items = lock(&self.items);
        let mut claim = |item: &Item| {
            let (buffer, readers) = items.get_mut(item)?;
            *readers -= 1;
            let buffer = if *readers > 0 { buffer.clone() } else { items.remove(item)?.0 };
            Some((*item, buffer))
        };
        Ok(wanted.iter().filter_map(&mut claim).collect())
    }

    fn write(&self, visit: &Visit, outcome: Outcome) -> Result<(), Error> {
        self.insert(outcome.items, |item| {
            if item.level().is_some() { visit.shards.fate(item.bucket).readers } else { 1 }
        });
        Ok(())
    }
}
