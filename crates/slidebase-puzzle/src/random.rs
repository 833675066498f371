//! Seeded random numbers. A seed's series of positions is a promise, so every step from the seed to a
//! choice is written out here, where no new version of a library can change it.

/// Blackman and Vigna's xoshiro256++.
#[derive(Clone, Debug)]
pub struct Random {
    state: [u64; 4],
}

impl Random {
    /// The state is the first four outputs of SplitMix64 from `seed`.
    pub fn new(seed: u64) -> Random {
        let split_mix = |number: usize| {
            let counter = seed.wrapping_add(0x9e37_79b9_7f4a_7c15_u64.wrapping_mul(number as u64 + 1));
            let once = (counter ^ counter >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            let twice = (once ^ once >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
            twice ^ twice >> 31
        };
        Random { state: std::array::from_fn(split_mix) }
    }

    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        let [a, b, c, d] = self.state;
        self.state = [a ^ b ^ d, a ^ b ^ c, a ^ c ^ b << 17, (b ^ d).rotate_left(45)];
        a.wrapping_add(d).rotate_left(23).wrapping_add(a)
    }

    /// A number below `end`, which is not 0.
    #[inline]
    pub fn below(&mut self, end: usize) -> usize {
        match u32::try_from(end) {
            Ok(end) => self.scaled::<32>(end.into()) as usize,
            Err(_) => self.below_u64(end as u64) as usize,
        }
    }

    /// A number below `end`, which is not 0.
    #[inline]
    pub fn below_u64(&mut self, end: u64) -> u64 {
        self.scaled::<64>(end)
    }

    /// The whole part of `end` times a random fraction of `BITS` bits. Only if a second `BITS` bits could
    /// carry into the whole part are they drawn too (Canon's method).
    #[inline]
    fn scaled<const BITS: u32>(&mut self, end: u64) -> u64 {
        let one = 1u128 << BITS;
        let mut draw = || u128::from(self.bits() >> (64 - BITS)) * u128::from(end);
        let mut product = draw();
        if product % one + u128::from(end) > one {
            product += draw() >> BITS;
        }
        (product >> BITS) as u64
    }

    /// True once in `times`, which is not 0: when a fraction of 128 bits is below `1 / times`.
    pub fn once_in(&mut self, times: u128) -> bool {
        let low = self.bits();
        let fraction = u128::from(self.bits()) << 64 | u128::from(low);
        fraction.checked_mul(times).is_some()
    }

    /// The place of one of the `weights`, in proportion to them; `None` if they are all 0.
    pub fn weighted(&mut self, weights: &[f64]) -> Option<usize> {
        let last = weights.iter().rposition(|&weight| weight > 0.0)?;
        let fraction = (self.bits() >> 12) as f64 * f64::EPSILON;
        let chosen = fraction * weights.iter().sum::<f64>();
        let mut so_far = 0.0;
        let reaches_chosen = |weight: &f64| {
            so_far += weight;
            so_far > chosen
        };
        Some(weights.iter().position(reaches_chosen).unwrap_or(last))
    }

    /// Swaps each item with itself or one before it. One draw of 32 bits serves as many items as it can: the
    /// draw below 2 * 3 * ... * 12 has one digit for each of the items 1 to 11, the lowest first.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        let mut digits = 0;
        let mut served_until = 1;
        for item in 1..items.len() {
            if item == served_until {
                let mut choices: u32 = 1;
                while let Some(more) = choices.checked_mul(served_until as u32 + 1) {
                    choices = more;
                    served_until += 1;
                }
                digits = self.scaled::<32>(choices.into()) as u32;
            }
            let radix = item as u32 + 1;
            items.swap(item, (digits % radix) as usize);
            digits /= radix;
        }
    }
}
