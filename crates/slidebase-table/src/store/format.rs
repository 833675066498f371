//! The bytes of a table: head, body, checksums. `docs/format.md` is the specification.

use serde::{Deserialize, Serialize};
use slidebase_puzzle::Position;

use crate::Fault;

const MAGIC: &[u8; 8] = b"\x89SLDB\r\n\x1a";
/// The version that this program writes. It reads the earlier ones too.
const VERSION: u32 = 2;
/// The magic, the version, the metadata's length and the head's checksum.
const PREFIX_LEN: usize = 20;
/// The variants of [`Kind`]. A file with a later one is from a newer program.
const KINDS: u32 = 5;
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

/// The sorts of body.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Kind", into = "Kind")]
pub enum Content {
    /// A distance and a best move for each arrangement with the blank on a hub.
    Full(FullContent),
    /// Pattern databases.
    Patterns(PatternsContent),
    /// No body: only the result of counting.
    Count(CountContent),
}

/// The metadata of a full table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FullContent {
    /// Whether distances count slides rather than tiles.
    pub in_slides: bool,
    /// The label of each cell of the goal, row by row; empty if the goal is an ordinary one.
    pub labels: Vec<u8>,
    /// For each node, the position in `order` of its anchor.
    pub anchors: Vec<u8>,
    /// The cells in the order along which tiles are read.
    pub order: Vec<u8>,
    /// The nodes that have entries, rising.
    pub hubs: Vec<u8>,
    /// 1 or 2.
    pub entry_len: u8,
    /// Arrangements at each distance, over all cells of the blank.
    pub histogram: Vec<u64>,
}

/// The metadata of a count.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CountContent {
    /// Whether distances count slides rather than tiles.
    pub in_slides: bool,
    /// As in [`FullContent`].
    pub labels: Vec<u8>,
    /// Positions at each distance.
    pub histogram: Vec<u64>,
}

/// The metadata of a set of pattern databases.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PatternsContent {
    /// Whether distances count slides rather than tiles.
    pub in_slides: bool,
    /// Which set they are.
    pub name: PatternsName,
    /// As in a [`PatternSet`](crate::pattern::PatternSet).
    pub lists: Vec<Vec<PatternContent>>,
}

/// [`Patterns`](crate::Patterns), as numbered on disk. A reader takes any other number for damage, so a new
/// set needs a new kind or version.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum PatternsName {
    Small,
    Standard,
    Large,
    Own,
}

/// A [`PatternSpec`](crate::pattern::PatternSpec), and its entries at each distance.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PatternContent {
    pub numbered: u32,
    pub grouped: u32,
    pub ends_in_column: bool,
    pub histogram: Vec<u64>,
}

/// [`Content`] on disk, where the variants are numbered: add new ones at the end. The first two are those of
/// version 1, and are only read.
#[derive(Serialize, Deserialize)]
enum Kind {
    FirstFull { order: Vec<u8>, hubs: Vec<u8>, entry_len: u8, histogram: Vec<u64> },
    FirstPatterns(Vec<Vec<(u32, Vec<u64>)>>),
    Count(CountContent),
    Full(FullContent),
    Patterns(PatternsContent),
}

impl From<Content> for Kind {
    fn from(content: Content) -> Kind {
        match content {
            Content::Full(full) => Kind::Full(full),
            Content::Patterns(patterns) => Kind::Patterns(patterns),
            Content::Count(count) => Kind::Count(count),
        }
    }
}

impl From<Kind> for Content {
    fn from(kind: Kind) -> Content {
        match kind {
            Kind::Full(full) => Content::Full(full),
            Kind::Patterns(patterns) => Content::Patterns(patterns),
            Kind::Count(count) => Content::Count(count),
            // Version 1 knew neither slides nor labels, and each of its nodes is a cell.
            Kind::FirstFull { order, hubs, entry_len, histogram } => {
                let anchors = (0..=u8::MAX).take(order.len()).collect();
                let labels = Vec::new();
                Content::Full(FullContent {
                    in_slides: false,
                    labels,
                    anchors,
                    order,
                    hubs,
                    entry_len,
                    histogram,
                })
            }
            Kind::FirstPatterns(lists) => {
                let pattern = |(numbered, histogram)| PatternContent {
                    numbered,
                    grouped: 0,
                    ends_in_column: false,
                    histogram,
                };
                let lists = lists.into_iter().map(|list| list.into_iter().map(pattern).collect()).collect();
                Content::Patterns(PatternsContent { in_slides: false, name: PatternsName::Standard, lists })
            }
        }
    }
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

    /// Everything before the body: a whole number of blocks.
    pub fn to_head(&self) -> Vec<u8> {
        let metadata = bincode::serde::encode_to_vec(self, encoding()).expect("plain data encodes");
        let length = (metadata.len() as u32).to_le_bytes();
        let mut head = [MAGIC, &VERSION.to_le_bytes()[..], &length, &[0; 4], &metadata].concat();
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
        if let Some(found) = kind_number(encoded).filter(|&kind| kind >= KINDS) {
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
