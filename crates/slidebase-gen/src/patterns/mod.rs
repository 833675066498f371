//! Pattern databases: each pattern's space, and its search.

mod compact;
mod entries;
mod labellings;
mod splits;
mod spool;

use std::sync::Arc;

use slidebase::{Error, Metric, Patterns, TableFile};
use slidebase_table::index::rank_count;
use slidebase_table::pattern::{
    MAX_SLIDE_CELLS, PatternSet, PatternSpec, Regions, SlideClasses, dense, shapes_of,
};
use slidebase_table::store::format::Metadata;

use crate::engine::{NodeSpec, Orders, Record, Space, Words};
use crate::publish::publish_body;
use crate::search::in_memory;
use crate::{Cost, Phase, Run};
use entries::{Recorded, Written};
use spool::Spool;

pub(crate) struct PatternPlan(InMetric);

enum InMetric {
    Tiles(Chosen<Regions>),
    Slides(Chosen<SlideClasses>),
}

/// The patterns of one file.
struct Chosen<S> {
    lists: Vec<Vec<PatternSpec>>,
    /// Those of each pattern in turn; `None` for one that shares the entries of an earlier one.
    shapes: Vec<Option<Arc<S>>>,
}

impl PatternPlan {
    /// Refuses patterns that the board cannot have.
    pub(crate) fn new(file: &TableFile) -> Result<PatternPlan, Error> {
        let goal = file.goal();
        let cells = goal.board().cell_count();
        let refusal = |why: &str| file.cannot_be_built(why);
        let plan = match (file.metric(), &file.identity().patterns) {
            _ if cells == 1 => return Err(refusal("there is no tile")),
            (Metric::Slides, Patterns::Own(_)) => return Err(refusal("slides do not add up over a split")),
            (Metric::Slides, _) if cells > MAX_SLIDE_CELLS => return Err(refusal("it has too many cells")),
            (Metric::Slides, set) => {
                Chosen::new(file, vec![labellings::views(goal, set).into()]).map(InMetric::Slides)
            }
            (_, Patterns::Own(split)) => {
                let patterns = split.patterns_for(goal);
                let patterns =
                    patterns.ok_or_else(|| refusal("the split has another shape or blank than the goal"))?;
                Chosen::new(file, vec![patterns.iter().copied().map(PatternSpec::of_tiles).collect()])
                    .map(InMetric::Tiles)
            }
            (_, set) => {
                splits::candidates(goal, set).find_map(|lists| Chosen::new(file, lists)).map(InMetric::Tiles)
            }
        };
        plan.map(PatternPlan).ok_or_else(|| refusal("a pattern cuts the board into too many regions"))
    }

    pub(crate) fn cost(&self) -> Cost {
        match &self.0 {
            InMetric::Tiles(chosen) => chosen.cost(400.0, 5e-6),
            InMetric::Slides(chosen) => chosen.cost(150.0, 2e-6),
        }
    }

    pub(crate) fn generate(&self, file: &TableFile, run: &Run) -> Result<(), Error> {
        match &self.0 {
            InMetric::Tiles(chosen) => chosen.generate(file, run),
            InMetric::Slides(chosen) => chosen.generate(file, run),
        }
    }
}

impl<S: Written> Chosen<S> {
    fn new(file: &TableFile, lists: Vec<Vec<PatternSpec>>) -> Option<Self> {
        let specs = lists.concat();
        // The first format has every pattern in full, even one that it has already.
        let may_share = file.identity().patterns == Patterns::Large;
        let own = |(at, shapes)| (!may_share || !specs[..at].contains(&specs[at])).then_some(shapes);
        let shapes = shapes_of(file.goal().board(), specs.iter().copied())?;
        Some(Chosen { shapes: shapes.into_iter().enumerate().map(own).collect(), lists })
    }

    /// The shapes of each pattern that has entries of its own.
    fn stored(&self) -> impl Iterator<Item = &Arc<S>> {
        self.shapes.iter().flatten()
    }

    fn bytes(&self) -> u64 {
        self.stored().map(|shapes| shapes.bytes()).sum()
    }

    /// Besides its entries, a shape and its edges take so many bytes and seconds.
    fn cost(&self, shape_bytes: f64, shape_seconds: f64) -> Cost {
        let bytes = self.bytes() as f64;
        let largest = self.stored().map(|shapes| shapes.bytes() as f64).fold(0.0, f64::max);
        let counts = || self.stored().map(|shapes| f64::from(shapes.count()));
        // A pattern's search has its sets and its plane, and then its table is made from those.
        let searching = 2.0 * largest + shape_bytes * counts().fold(0.0, f64::max);
        let is_spilled = Spool::spills(self.bytes());
        Cost {
            memory: searching + if is_spilled { largest } else { bytes },
            disk: 1.004 * bytes + 4096.0 + if is_spilled { bytes } else { 0.0 },
            core_seconds: bytes * 1e-8 + counts().sum::<f64>() * shape_seconds,
            ..Cost::NOTHING
        }
    }

    fn generate(&self, file: &TableFile, run: &Run) -> Result<(), Error> {
        let bytes = self.bytes();
        let blank = dense(file.goal().board(), file.goal().blank());
        let mut spool = Spool::new(file, bytes, run)?;
        let mut shapes = self.shapes.iter();
        let mut done = 0.0;
        let mut add = |&spec: &PatternSpec| {
            let Some(shapes) = shapes.next().and_then(Option::as_deref) else {
                return Ok((spec, Vec::new()));
            };
            let own = shapes.bytes() as f64 / bytes as f64;
            let (table, histogram) =
                search(shapes, spec, blank, run, &|share| run.report(Phase::Searching, done + share * own))?;
            done += own;
            spool.push(table, shapes.bytes() as usize)?;
            Ok((spec, histogram))
        };
        let lists = self.lists.iter().map(|list| list.iter().map(&mut add).collect());
        let set = PatternSet { lists: lists.collect::<Result<_, Error>>()? };
        let content = set.into_content(file.metric(), &file.identity().patterns);
        publish_body(file, &Metadata::new(file.goal(), bytes, content), &mut spool, run)
    }
}

/// One pattern's table, and how many entries it has at each distance.
fn search<S: Written>(
    shapes: &S,
    spec: PatternSpec,
    blank: u32,
    run: &Run,
    progress: &dyn Fn(f64),
) -> Result<(Words, Vec<u64>), Error> {
    let tiles = spec.tiles() as usize;
    let (space, nodes) = {
        let all: Vec<S::Shape> = shapes.all().collect();
        let home = shapes.home(spec, blank);
        let node = |&shape: &_| NodeSpec { is_odd: shapes.differ_in_colour(shape, home), is_recorded: true };
        let specs: Vec<NodeSpec> = all.iter().map(node).collect();
        let edges = |number: usize| {
            shapes.moves(all[number]).map(|(next, shuffle)| (shapes.number(next) as usize, shuffle))
        };
        let record = Record { distance_bits: 1, direction_bits: 0 };
        // The sorted order is even, and has the highest rank.
        let goal = (shapes.number(home) as usize, rank_count(tiles) - 1);
        Space::new(Orders::BothParities(tiles), &specs, &[goal], edges, record)
    };
    let levels =
        in_memory(&space, run.simd, &|reached| progress(reached as f64 / space.arrangements() as f64))?;
    let mut table = Words::zeroed(shapes.bytes().div_ceil(8).try_into().unwrap_or(usize::MAX))?;
    S::write(
        &Recorded { levels: &levels, nodes: &nodes, tiles, segments_per_parity: space.segments() / 2 },
        &mut table,
    );
    Ok((table, levels.histogram))
}
