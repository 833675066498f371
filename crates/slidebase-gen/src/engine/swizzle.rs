//! A *swizzle* is a fixed permutation of the bits of a word.

use rustc_hash::FxHashMap;

/// The source of a bit that stays clear: no word has this bit set.
pub(super) const NO_BIT: u8 = 63;
/// The portable kernel gets a table of 16 kB for each swizzle, if there are no more than this.
const MOST_TABLES: usize = 2048;

/// Bit i of the result is bit `self.0[i]` of the word.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(C, align(64))]
pub(super) struct Swizzle(pub(super) [u8; 64]);

/// What each value of each byte of a word contributes to the result.
type Table = [[u64; 256]; 8];

impl Swizzle {
    pub(super) const CLEAR: Swizzle = Swizzle([NO_BIT; 64]);

    fn table(&self) -> Table {
        let mut table = [[0; 256]; 8];
        for (bit, &source) in self.0.iter().enumerate().filter(|&(_, &source)| source != NO_BIT) {
            for (value, result) in table[usize::from(source / 8)].iter_mut().enumerate() {
                *result |= (value as u64 >> (source % 8) & 1) << bit;
            }
        }
        table
    }
}

/// Different swizzles, numbered in the order in which they were met.
#[derive(Default)]
pub(super) struct Swizzles {
    all: Vec<Swizzle>,
    numbers: FxHashMap<Swizzle, u32>,
    tables: Vec<Table>,
}

impl Swizzles {
    pub(super) fn number(&mut self, swizzle: Swizzle) -> u32 {
        *self.numbers.entry(swizzle).or_insert_with(|| {
            self.all.push(swizzle);
            self.all.len() as u32 - 1
        })
    }

    /// No more will be numbered.
    pub(super) fn finish(&mut self, is_portable: bool) {
        self.numbers = FxHashMap::default();
        if is_portable && self.all.len() <= MOST_TABLES {
            self.tables = self.all.iter().map(Swizzle::table).collect();
        }
    }

    #[inline(always)]
    pub(super) fn get(&self, number: u32) -> &Swizzle {
        &self.all[number as usize]
    }

    /// One swizzle, for any processor.
    #[inline(always)]
    pub(super) fn portable(&self, number: u32) -> impl Fn(u64) -> u64 {
        let table = self.tables.get(number as usize);
        move |word| match table {
            Some(table) => table
                .iter()
                .zip(word.to_le_bytes())
                .fold(0, |result, (part, byte)| result | part[usize::from(byte)]),
            None => {
                self.get(number).0.iter().rev().fold(0, |result, source| result << 1 | word >> source & 1)
            }
        }
    }
}
