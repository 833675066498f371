//! The bytes of a table: head, body, checksums. `docs/format.md` is the specification.

use serde::{Deserialize, Serialize};
use slidebase_puzzle::{Metric, Position};

use super::Labels;
use super::identity::{Identity, Patterns, TableKind};
use super::split::Split;
use crate::Fault;

const MAGIC: &[u8; 8] = b"\x89SLDB\r\n\x1a";
/// The newest version that this program reads. A file has the lowest that its content needs.
const VERSION: u32 = 2;
/// The magic, the version, the metadata's length and the head's checksum.
const PREFIX_LEN: usize = 20;
const MAX_METADATA_LEN: usize = 1 << 20;

/// The body is checksummed in blocks of this many bytes: small, so that a first touch is cheap.
pub const BLOCK_LEN: usize = 1024;

/// What a table holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Metadata {
    /// The board's width.
    pub width: u8,
    /// The board's height.
    pub height: u8,
    /// The standard goal, as [`Position::tiles`].
    pub goal: Vec<u16>,
    /// The body's length in bytes.
    pub body_len: u64,
    /// How to read the body.
    pub content: Content,
}

/// The kinds of body. Variants are numbered on disk: add new ones at the end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Content {
    /// A distance and a best move for each arrangement with the blank on a hub.
    Full(FullContent),
    /// The standard patterns in tiles: one or two partitions, of up to four patterns each.
    Patterns(Vec<Vec<PatternContent>>),
    /// No body: only the result of counting.
    Count(CountContent),
    /// A full table in slides, or for a goal with labels, or both.
    Nodes(NodesContent),
    /// Any pattern tables that [`Content::Patterns`] has no room for.
    ChosenPatterns(ChosenContent),
}

impl Content {
    /// How many variants there are. A file with a later one is from a newer program.
    const KINDS: u32 = 5;

    /// The lowest format version that has this content.
    pub fn version(&self) -> u32 {
        match self {
            Content::Full(_) | Content::Patterns(_) => 1,
            _ => 2,
        }
    }
}

/// The metadata of a count.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CountContent {
    /// Whether distances count line slides rather than tiles.
    pub in_slides: bool,
    /// As in [`NodesContent`].
    pub labels: Vec<u8>,
    /// Positions at each distance.
    pub histogram: Vec<u64>,
}

/// The metadata of a full table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FullContent {
    /// The cells in the order along which tiles are read.
    pub order: Vec<u8>,
    /// The hubs, as rising positions in `order`.
    pub hubs: Vec<u8>,
    /// 1 or 2.
    pub entry_len: u8,
    /// Arrangements at each distance, over all cells of the blank.
    pub histogram: Vec<u64>,
}

/// The metadata of a full table whose nodes are lines, or whose tiles have labels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NodesContent {
    /// Whether distances count line slides rather than tiles.
    pub in_slides: bool,
    /// The label of each cell of the goal, row by row; empty if the goal is an ordinary one.
    pub labels: Vec<u8>,
    /// For each node, the position in `full.order` of its anchor.
    pub anchors: Vec<u8>,
    /// The rest. Its hubs are nodes.
    pub full: FullContent,
}

/// The metadata of one pattern.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PatternContent {
    /// The goal cells of its tiles, as bits: the cells that are not holes count from 0 in reading order.
    pub cells: u32,
    /// Entries at each distance.
    pub histogram: Vec<u64>,
}

/// The metadata of pattern tables from version 2 on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChosenContent {
    /// Whether distances count line slides rather than tiles.
    pub in_slides: bool,
    /// Which set they are.
    pub name: PatternsName,
    /// As in a [`PatternSet`](crate::pattern::PatternSet).
    pub lists: Vec<Vec<ChosenPattern>>,
}

/// [`Patterns`], as numbered on disk. A reader takes any other number for damage, so a new set needs a new
/// kind or version.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum PatternsName {
    Small,
    Standard,
    Large,
    Own,
}

impl PatternsName {
    pub(crate) fn of(patterns: &Patterns) -> PatternsName {
        match patterns {
            Patterns::Small => PatternsName::Small,
            Patterns::Standard => PatternsName::Standard,
            Patterns::Large => PatternsName::Large,
            Patterns::Own(_) => PatternsName::Own,
        }
    }
}

/// A [`PatternSpec`](crate::pattern::PatternSpec), and its entries at each distance.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChosenPattern {
    pub numbered: u32,
    pub grouped: u32,
    pub ends_in_column: bool,
    pub histogram: Vec<u64>,
}

fn metric_of(in_slides: bool) -> Metric {
    if in_slides { Metric::Slides } else { Metric::Tiles }
}

fn encoding() -> impl bincode::config::Config {
    // Without a limit, a damaged length makes bincode abort the process.
    bincode::config::legacy().with_limit::<MAX_METADATA_LEN>()
}

impl Metadata {
    /// The metadata of a table for the standard goal `goal`.
    pub fn new(goal: &Position, body_len: u64, content: Content) -> Metadata {
        let (width, height) = (goal.board().width() as u8, goal.board().height() as u8);
        Metadata { width, height, goal: goal.tiles().to_vec(), body_len, content }
    }

    /// Which table this is.
    pub fn identity(&self) -> Result<Identity, Fault> {
        let goal = Position::new(self.width.into(), self.height.into(), &self.goal)
            .map_err(|error| Fault::inconsistent(format!("its goal is no position ({error})")))?;
        let full = Identity {
            goal,
            labels: None,
            kind: TableKind::Full,
            metric: Metric::Tiles,
            patterns: Patterns::Standard,
        };
        Ok(match &self.content {
            Content::Full(_) => full,
            Content::Patterns(_) => Identity { kind: TableKind::Patterns, ..full },
            Content::ChosenPatterns(chosen) => {
                let metric = metric_of(chosen.in_slides);
                let patterns = match chosen.name {
                    PatternsName::Small => Patterns::Small,
                    PatternsName::Standard => Patterns::Standard,
                    PatternsName::Large => Patterns::Large,
                    PatternsName::Own => Patterns::Own(Split::of_file(&full.goal, &self.content)?),
                };
                Identity { kind: TableKind::Patterns, metric, patterns, ..full }
            }
            Content::Count(count) => {
                let metric = metric_of(count.in_slides);
                let labels = Labels::read(&full.goal, &count.labels)?;
                Identity { kind: TableKind::Count, labels, metric, ..full }
            }
            Content::Nodes(nodes) => {
                let metric = metric_of(nodes.in_slides);
                Identity { labels: Labels::read(&full.goal, &nodes.labels)?, metric, ..full }
            }
        })
    }

    /// Everything before the body: a whole number of blocks.
    pub fn to_head(&self) -> Vec<u8> {
        let metadata = bincode::serde::encode_to_vec(self, encoding()).expect("plain data encodes");
        let length = (metadata.len() as u32).to_le_bytes();
        let mut head =
            [MAGIC, &self.content.version().to_le_bytes()[..], &length, &[0; 4], &metadata].concat();
        head.resize(head.len().next_multiple_of(BLOCK_LEN), 0);
        let checksum = head_checksum(&head);
        head[16..PREFIX_LEN].copy_from_slice(&checksum.to_le_bytes());
        head
    }

    /// Reads the head of `file`, and checks the file's length. Returns the head's length too.
    pub fn from_file(file: &[u8]) -> Result<(Metadata, usize), Fault> {
        let actual = file.len() as u64;
        let part = |len: usize| file.get(..len).ok_or(Fault::CutShort { actual, expected: len as u64 });
        if !file.starts_with(&MAGIC[..file.len().min(MAGIC.len())]) {
            return Err(Fault::NotATable);
        }
        let [_, _, version, metadata_len, checksum] =
            std::array::from_fn(|word| part(PREFIX_LEN).map(|prefix| read_u32(prefix, word)));
        let version = version?;
        let metadata_len = metadata_len? as usize;
        if version > VERSION {
            return Err(Fault::NewerVersion { found: version, supported: VERSION });
        }
        if version == 0 || metadata_len > MAX_METADATA_LEN {
            return Err(Fault::inconsistent("its first bytes are impossible"));
        }
        let head = part((PREFIX_LEN + metadata_len).next_multiple_of(BLOCK_LEN))?;
        if head_checksum(head) != checksum? {
            return Err(Fault::Checksum { first: 0, last: head.len() as u64 - 1 });
        }
        let encoded = &head[PREFIX_LEN..][..metadata_len];
        if let Some(found) = kind_number(encoded).filter(|&kind| kind >= Content::KINDS) {
            return Err(Fault::NewerKind { found });
        }
        let metadata: Metadata = match bincode::serde::decode_from_slice(encoded, encoding()) {
            Ok((metadata, used)) if used == metadata_len => metadata,
            _ => return Err(Fault::inconsistent("its metadata cannot be decoded")),
        };
        match file_len(head.len(), metadata.body_len) {
            expected if actual < expected => Err(Fault::CutShort { actual, expected }),
            expected if actual > expected => Err(Fault::TooLong { actual, expected }),
            _ => Ok((metadata, head.len())),
        }
    }
}

/// The number of the content's variant, which follows the fields that every kind of table has.
fn kind_number(encoded: &[u8]) -> Option<u32> {
    type Common = (u8, u8, Vec<u16>, u64);
    let ((_, kind), _): ((Common, u32), _) = bincode::serde::decode_from_slice(encoded, encoding()).ok()?;
    Some(kind)
}

/// The length of a whole file.
pub fn file_len(head_len: usize, body_len: u64) -> u64 {
    body_len.saturating_add(head_len as u64 + 4 * body_len.div_ceil(BLOCK_LEN as u64))
}

fn head_checksum(head: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&head[..16]);
    hasher.update(&head[PREFIX_LEN..]);
    hasher.finalize()
}

/// The checksum of one block. It continues from the head's, so one table's head fits no other's body.
pub fn block_checksum(head: &[u8], block: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(read_u32(head, 4));
    hasher.update(block);
    hasher.finalize()
}

pub(crate) fn read_u32(bytes: &[u8], word: usize) -> u32 {
    u32::from_le_bytes(bytes.as_chunks().0[word])
}
