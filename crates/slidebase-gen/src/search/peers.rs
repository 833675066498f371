//! The processes that share a search, and what they say to each other.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use slidebase::Error;

use super::shards::Shards;
use super::store::Store;
use super::visit::{Item, Items};
use crate::engine::{Buffer, Pool};

/// Several processes, each of which gives its [`Generator`](crate::Generator) the same job.
///
/// The package `slidebase-mpi` has one. If a job fails in one process, that process must end them all:
/// the others would wait for it.
pub trait Cluster: Send + Sync {
    /// This process's number, from 0. The first writes the table.
    fn process(&self) -> usize;

    /// How many processes there are.
    fn processes(&self) -> usize;

    /// How many of them share this one's machine, itself included.
    fn processes_here(&self) -> usize;

    /// How many of them may run on the cores that this one may, itself included. A launcher that binds each
    /// process to cores of its own makes that 1.
    fn processes_on_these_cores(&self) -> usize {
        self.processes_here()
    }

    /// Sends and receives messages, each with the number of another process, and returns when all are
    /// through. Those between two processes arrive in order, and have the length that is expected. It is
    /// called from any thread, but never from two at once.
    fn exchange(&self, sends: &[(usize, &[u8])], receives: &mut [(usize, &mut [u8])]);
}

/// A cluster, or a process on its own. All its processes must make the same calls in the same order.
#[derive(Default)]
pub(crate) struct Peers {
    cluster: Option<Arc<dyn Cluster>>,
    /// The bytes of items that this process has sent.
    pub(super) traffic: AtomicU64,
}

/// Announces an item that is about to be sent.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Offer {
    item: Item,
    words: u32,
}

impl Peers {
    pub(crate) fn new(cluster: Option<Arc<dyn Cluster>>) -> Peers {
        Peers { cluster, traffic: AtomicU64::new(0) }
    }

    pub(super) fn own(&self) -> usize {
        self.cluster.as_ref().map_or(0, |cluster| cluster.process())
    }

    pub(crate) fn is_first(&self) -> bool {
        self.own() == 0
    }

    pub(crate) fn count(&self) -> usize {
        self.cluster.as_ref().map_or(1, |cluster| cluster.processes())
    }

    pub(crate) fn count_here(&self) -> usize {
        self.cluster.as_ref().map_or(1, |cluster| cluster.processes_here())
    }

    /// Every process's `values`, by its number.
    pub(crate) fn gather<T: Pod>(&self, values: &[T]) -> Vec<Vec<T>> {
        self.swap(&vec![values.to_vec(); self.count()])
    }

    pub(super) fn gather_text(&self, text: &str) -> Vec<String> {
        self.gather(text.as_bytes()).iter().map(|bytes| String::from_utf8_lossy(bytes).into_owned()).collect()
    }

    /// Waits until all have come this far.
    pub(super) fn meet(&self) {
        self.gather::<u8>(&[]);
    }

    /// Gives each process its message, and returns the message of each.
    fn swap<T: Pod>(&self, messages: &[Vec<T>]) -> Vec<Vec<T>> {
        let lengths: Vec<Vec<u64>> = messages.iter().map(|message| vec![message.len() as u64]).collect();
        let lengths = self.swap_sized(&lengths, std::iter::repeat_n(1, messages.len()));
        self.swap_sized(messages, lengths.iter().map(|length| length[0] as usize))
    }

    fn swap_sized<T: Pod>(&self, messages: &[Vec<T>], lengths: impl Iterator<Item = usize>) -> Vec<Vec<T>> {
        let own = self.own();
        let mut answers: Vec<Vec<T>> = lengths.map(|length| vec![T::zeroed(); length]).collect();
        answers[own].copy_from_slice(&messages[own]);
        let sends = messages.iter().enumerate().filter(|(peer, message)| *peer != own && !message.is_empty());
        let receives =
            answers.iter_mut().enumerate().filter(|(peer, answer)| *peer != own && !answer.is_empty());
        self.exchange(
            sends.map(|(peer, message)| (peer, cast_slice(message))).collect(),
            receives.map(|(peer, answer)| (peer, cast_slice_mut(answer))).collect(),
        );
        answers
    }

    fn exchange(&self, sends: Vec<(usize, &[u8])>, mut receives: Vec<(usize, &mut [u8])>) {
        if let Some(cluster) = &self.cluster {
            cluster.exchange(&sends, &mut receives);
        }
    }

    /// Gets the `wanted` items from the other processes that have them, and serves those from `store`.
    pub(super) fn fetch(
        &self,
        wanted: &[Item],
        shards: &Shards,
        store: &dyn Store,
        pool: &Pool,
    ) -> Result<Items, Error> {
        if self.count() == 1 {
            return Ok(Items::default());
        }
        let mut requests = vec![Vec::new(); self.count()];
        for &item in wanted {
            requests[shards.all[shards.owner(item.bucket)].process].push(item);
        }
        let serve = |request: &Vec<Item>| Ok(store.read(request)?.into_iter().collect());
        let served: Vec<Vec<(Item, Arc<Buffer>)>> =
            self.swap(&requests).iter().map(serve).collect::<Result<_, Error>>()?;
        let offer = |(item, buffer): &(Item, Arc<Buffer>)| Offer { item: *item, words: buffer.used as u32 };
        let offers: Vec<Vec<Offer>> = served.iter().map(|items| items.iter().map(offer).collect()).collect();

        let mut incoming = Vec::new();
        for (peer, offers) in self.swap(&offers).into_iter().enumerate() {
            for Offer { item, words } in offers {
                let mut buffer = pool.take()?;
                buffer.used = words as usize;
                incoming.push((peer, item, buffer));
            }
        }
        let mut sends = Vec::new();
        for (peer, items) in served.iter().enumerate() {
            sends.extend(items.iter().map(|(_, buffer)| (peer, buffer.used_bytes())));
        }
        self.traffic.fetch_add(sends.iter().map(|(_, bytes)| bytes.len() as u64).sum(), Relaxed);
        self.exchange(
            sends,
            incoming.iter_mut().map(|(peer, _, buffer)| (*peer, buffer.used_bytes_mut())).collect(),
        );
        Ok(incoming.into_iter().map(|(_, item, buffer)| (item, Arc::new(buffer))).collect())
    }
}
