//! A segment, one arrangement at a time: for its first levels and its last, when a short list says it all.

use super::layer::{NO_REST, Rest};
use super::program::Programs;
use super::pulls::Pull;
use super::set::{Address, Segment, flip_all};

/// A list of a segment's arrangements, being worked on.
pub(super) struct List<'a> {
    programs: &'a Programs,
    /// The first `len` are the list. The rest is room, so that adding to it needs no branch.
    addresses: Vec<Address>,
    len: usize,
    /// What [`List::strike`] took out.
    struck: Vec<Address>,
    /// A segment of bits. While the list grows they are its members, and otherwise all clear.
    marks: Vec<u64>,
}

impl<'a> List<'a> {
    pub(super) fn new(programs: &'a Programs, segment_words: usize) -> List<'a> {
        // A source's list has a seventh as many addresses as its segment has words, so this is seldom outgrown.
        let addresses = vec![0; segment_words];
        List { programs, struck: addresses.clone(), addresses, len: 0, marks: vec![0; segment_words] }
    }

    #[inline(always)]
    pub(super) fn addresses(&self) -> &[Address] {
        &self.addresses[..self.len]
    }

    #[inline(always)]
    fn make_room(&mut self, more: usize) {
        if self.addresses.len() < self.len + more {
            self.addresses.resize(2 * (self.len + more), 0);
            self.struck.resize(self.addresses.len(), 0);
        }
    }

    /// Adds the arrangements that `rest` takes to those in `source`, and returns the ones that are new.
    /// [`List::finish_growing`] must follow.
    #[inline(always)]
    pub(super) fn add(&mut self, source: &[Address], rest: Rest) -> &[Address] {
        self.make_room(source.len());
        let first = self.len;
        let mut len = first;
        let (addresses, marks) = (&mut self.addresses[..], &mut self.marks[..]);
        let mut add = |address: Address| {
            let word = &mut marks[usize::from(address / 64)];
            addresses[len] = address;
            len += usize::from(*word >> (address % 64) & 1 == 0);
            *word |= 1 << (address % 64);
        };
        if rest == NO_REST {
            source.iter().for_each(|&address| add(address));
        } else {
            let back = self.programs.undoing(rest);
            source.iter().for_each(|&address| add(self.programs.image(back, address)));
        }
        self.len = len;
        &self.addresses[first..len]
    }

    /// The members, as bits.
    #[inline(always)]
    pub(super) fn bits(&self) -> &[u64] {
        &self.marks
    }

    /// Empties a list that was grown.
    #[inline(always)]
    pub(super) fn finish_growing(&mut self) {
        for &address in &self.addresses[..self.len] {
            self.marks[usize::from(address / 64)] = 0;
        }
        self.len = 0;
    }

    /// Begins to shrink, from the arrangements that `rest` takes to those in `missing`.
    #[inline(always)]
    pub(super) fn start_shrinking(&mut self, missing: &[Address], rest: Rest) {
        self.make_room(missing.len());
        let back = self.programs.undoing(rest);
        for (own, &address) in self.addresses.iter_mut().zip(missing) {
            *own = self.programs.image(back, address);
        }
        self.len = missing.len();
    }

    /// Takes out the arrangements whose neighbour is in the pull's source, and returns them.
    #[inline(always)]
    pub(super) fn strike(&mut self, pull: &Pull) -> &[Address] {
        let (listed, is_inverted) = match pull.source {
            Segment::Empty | Segment::Bits(_) => (&[][..], false),
            Segment::Few(list) => (list, false),
            Segment::AllBut(list) => (list, true),
            Segment::Full => (&[][..], true),
        };
        flip_all(&mut self.marks, listed);
        let bits = if let Segment::Bits(bits) = pull.source { bits } else { &self.marks };
        let program = self.programs.of(pull.rest);
        let mut kept = 0;
        for at in 0..self.len {
            let address = self.addresses[at];
            let neighbour = self.programs.image(program, address);
            let is_marked = bits[usize::from(neighbour / 64)] >> (neighbour % 64) & 1 == 1;
            self.struck[at - kept] = address;
            self.addresses[kept] = address;
            kept += usize::from(is_marked == is_inverted);
        }
        flip_all(&mut self.marks, listed);
        let struck = std::mem::replace(&mut self.len, kept) - kept;
        &self.struck[..struck]
    }

    /// Empties a list that was shrunk.
    #[inline(always)]
    pub(super) fn finish_shrinking(&mut self) {
        self.len = 0;
    }
}
