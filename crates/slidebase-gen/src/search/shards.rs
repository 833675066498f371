//! How a space is cut into shards, and which shard reads what.
//!
//! A *stripe* is the buckets of one node that agree in the digits of the top `depth` tiles; an edge takes
//! whole stripes to whole stripes. A shard is the stripes in which those tiles stand on the same cells: the
//! board with `depth` more holes. A move stays inside its shard unless it moves one of those tiles.
//!
//! Such a move changes how many of them stand on odd cells. Call the parity of that number the shard's
//! *phase*: every edge between two shards joins opposite phases, and so the phases can take turns.
//!
//! An edge that is a slide or a corridor can move several of those tiles. There a shard is the stripes of one
//! colour that agree in the top digits, and the colours take turns.

use std::ops::Range;

use crate::engine::{Bucket, Source, Space};

type Stripe = u32;

/// A stripe's sets as they were `age` levels ago.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Read {
    pub(super) age: u32,
    pub(super) stripe: Stripe,
}

pub(super) struct Shard {
    /// It is visited in the sweeps of this parity.
    pub(super) phase: usize,
    pub(super) process: usize,
    /// For each colour, its stripes; and what their edges lead to. All are rising.
    pub(super) stripes: [Vec<Stripe>; 2],
    pub(super) sources: [Vec<Read>; 2],
}

/// What becomes of a stripe's sets after the visit that made them.
#[derive(Clone, Copy, Default)]
pub(super) struct Fate {
    /// The visits that will read them.
    pub(super) readers: u16,
    /// The sweeps until the last of those.
    pub(super) life: u8,
    /// Whether the last is their own shard's next visit, alone.
    pub(super) is_kept: bool,
}

pub(super) struct Shards<'a> {
    pub(super) space: &'a Space,
    pub(super) depth: usize,
    pub(super) stripe_buckets: Bucket,
    pub(super) all: Vec<Shard>,
    /// For each stripe.
    pub(super) owners: Vec<u32>,
    pub(super) fates: Vec<Fate>,
}

impl<'a> Shards<'a> {
    pub(super) fn new(space: &'a Space, depth: usize, processes: usize) -> Shards<'a> {
        let stripe_buckets = space.spans_below(depth) as Bucket;
        let stripes = space.buckets(1).end / stripe_buckets;
        let mut names: Vec<(Name, Stripe)> =
            (0..stripes).map(|stripe| (name(space, depth, stripe * stripe_buckets), stripe)).collect();
        names.sort_unstable();
        let mut shards = Shards {
            space,
            depth,
            stripe_buckets,
            all: Vec::new(),
            owners: vec![0; stripes as usize],
            fates: vec![Fate::default(); stripes as usize],
        };
        for members in names.chunk_by(|a, b| a.0 == b.0) {
            let mut stripes = [Vec::new(), Vec::new()];
            for &(_, stripe) in members {
                shards.owners[stripe as usize] = shards.all.len() as u32;
                stripes[space.colour_of(stripe * stripe_buckets)].push(stripe);
            }
            shards.all.push(Shard {
                phase: members[0].0.phase,
                process: 0,
                stripes,
                sources: Default::default(),
            });
        }
        shards.find_sources();
        shards.find_fates();
        // Shards that are close in this order share most of their edges.
        for phase in 0..2 {
            let mut own: Vec<&mut Shard> =
                shards.all.iter_mut().filter(|shard| shard.phase == phase).collect();
            let count = own.len();
            own.iter_mut().enumerate().for_each(|(at, shard)| shard.process = at * processes / count);
        }
        shards
    }

    fn find_sources(&mut self) {
        let Shards { space, stripe_buckets, .. } = *self;
        if let ([whole], false) = (&mut self.all[..], space.has_lengths()) {
            let of_colour =
                |colour: usize| whole.stripes[colour].iter().map(|&stripe| Read { age: 1, stripe }).collect();
            whole.sources = [1, 0].map(of_colour);
            return;
        }
        self.all.iter_mut().for_each(|shard| {
            for (stripes, sources) in shard.stripes.iter().zip(&mut shard.sources) {
                let sets = stripes.iter().flat_map(|stripe| space.sources(stripe * stripe_buckets));
                sources
                    .extend(sets.map(|Source { age, bucket }| Read { age, stripe: bucket / stripe_buckets }));
                sources.sort_unstable();
                sources.dedup();
            }
        });
    }

    fn find_fates(&mut self) {
        for shard in 0..self.all.len() {
            for Read { age, stripe } in self.reads(shard) {
                let life = (age as usize - self.delay(stripe * self.stripe_buckets)) as u8;
                let is_next_visit = life == 2 && self.owners[stripe as usize] as usize == shard;
                let fate = &mut self.fates[stripe as usize];
                fate.readers += 1;
                if life >= fate.life {
                    fate.is_kept = is_next_visit && life > fate.life;
                    fate.life = life;
                }
            }
        }
    }

    /// A bucket's set of level n is made in sweep n plus this: 1 if it is its visit's first level, or else 0.
    pub(super) fn delay(&self, bucket: Bucket) -> usize {
        self.space.colour_of(bucket) ^ self.all[self.owner(bucket)].phase
    }

    /// The sets that a visit needs from earlier visits, rising. Their ages count from its second level.
    pub(super) fn reads(&self, number: usize) -> Vec<Read> {
        let shard = &self.all[number];
        // A visit's second level has the colour of its phase, and finds some of its sources made by the first.
        let mut reads = Vec::new();
        for (colour, earlier) in [(1 - shard.phase, 1), (shard.phase, 0)] {
            let recorded = shard.stripes[colour].iter().filter(|&&stripe| self.is_recorded(stripe));
            let all =
                shard.sources[colour].iter().copied().chain(recorded.map(|&stripe| Read { age: 2, stripe }));
            reads.extend(all.map(|read| Read { age: read.age + earlier, ..read }));
        }
        reads.retain(|read| read.age > 1 || self.owners[read.stripe as usize] as usize != number);
        reads.sort_unstable();
        reads.dedup();
        reads
    }

    /// The other shards that are one move from this one. It reads them, and they read it, a sweep later.
    pub(super) fn neighbours(&self, number: usize) -> Vec<usize> {
        let sources = self.all[number].sources.iter().flatten().filter(|read| read.age == 1);
        let mut owners: Vec<usize> = sources.map(|read| self.owners[read.stripe as usize] as usize).collect();
        owners.sort_unstable();
        owners.dedup();
        owners.retain(|&owner| owner != number);
        owners
    }

    /// The shards of one process, in the order of their visits.
    pub(super) fn of_process(&self, process: usize) -> impl Iterator<Item = usize> {
        (0..self.all.len()).filter(move |&shard| self.all[shard].process == process)
    }

    pub(super) fn is_recorded(&self, stripe: Stripe) -> bool {
        self.space.is_recorded(stripe * self.stripe_buckets)
    }

    pub(super) fn buckets_on(&self, stripe: Stripe) -> Range<Bucket> {
        stripe * self.stripe_buckets..(stripe + 1) * self.stripe_buckets
    }

    pub(super) fn buckets(&self, stripes: &[Stripe]) -> Vec<Bucket> {
        stripes.iter().flat_map(|&stripe| self.buckets_on(stripe)).collect()
    }

    /// The sets of `reads`, in their order.
    pub(super) fn sets(&self, reads: &[Read]) -> Vec<Source> {
        reads
            .iter()
            .flat_map(|&Read { age, stripe }| {
                self.buckets_on(stripe).map(move |bucket| Source { age, bucket })
            })
            .collect()
    }

    pub(super) fn owner(&self, bucket: Bucket) -> usize {
        self.owners[(bucket / self.stripe_buckets) as usize] as usize
    }

    pub(super) fn fate(&self, bucket: Bucket) -> Fate {
        self.fates[(bucket / self.stripe_buckets) as usize]
    }
}

/// What the stripes of one shard have in common.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Name {
    tops: u64,
    phase: usize,
}

fn name(space: &Space, depth: usize, bucket: Bucket) -> Name {
    if depth == 0 {
        return Name::default();
    }
    let (node, top) = space.spans(bucket).next().expect("a bucket has a span");
    let Some((mut occupied, odd)) = space.cells_of(node) else {
        // With no cells to go by, a shard has one colour. All its edges lead to the other phase, and a
        // visit does only its first level.
        return Name { tops: (top / space.spans_below(depth)) as u64, phase: 1 - node.colour };
    };
    // A tile's digit is its place once the higher tiles are gone. So with cells 0, 2, 3 and 4 occupied,
    // the digits 1 and 1 put the top tile on cell 2, and the next on cell 3.
    let mut name = Name::default();
    for level in 1..=depth {
        let digit = top / space.spans_below(level) % occupied.count_ones() as usize;
        let cell = (0..digit).fold(occupied, |rest, _| rest & (rest - 1)).trailing_zeros();
        occupied ^= 1 << cell;
        name.tops = 32 * name.tops + u64::from(cell);
        name.phase ^= (odd >> cell & 1) as usize;
    }
    name
}
