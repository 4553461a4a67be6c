//! Sets of squares: a few machine words for ordinary levels, and the heap for huge ones.
//!
//! The searches are generic over [`Bits`], so that for a fixed width every operation on a set compiles
//! to a few instructions without a loop. [`with_bits`] chooses the width once for each level.

use std::fmt::Debug;
use std::hash::Hash;

/// The index of a square in a [`Maze`](crate::maze::Maze). A step off the top wraps round to a
/// number that no set contains.
pub(crate) type Square = usize;

/// Runs `$body` with `$bits` naming the narrowest [`Bits`] that holds a
/// [`Layout`](crate::maze::Layout).
///
/// Every width is one more copy of `$body` and all that it calls. So tests that search belong in
/// `tests/`, where they share the copies that the library has anyway.
macro_rules! with_bits {
    ($layout:expr, $bits:ident => $body:expr) => {
        match $layout.fixed_words() {
            Some(0..=2) => {
                type $bits = $crate::bits::Fixed<2>;
                $body
            }
            Some(3..=4) => {
                type $bits = $crate::bits::Fixed<4>;
                $body
            }
            Some(5..=8) => {
                type $bits = $crate::bits::Fixed<8>;
                $body
            }
            _ => {
                type $bits = $crate::bits::Heap;
                $body
            }
        }
    };
}
pub(crate) use with_bits;

/// A set of squares. Sets that meet in one operation come from the same maze.
pub(crate) trait Bits: Clone + Debug + Eq + Ord + Hash + Send + Sync + 'static {
    /// Whether the words are on the heap.
    const ON_HEAP: bool;

    /// An empty set with room for `squares` squares.
    fn with_room(squares: usize) -> Self;

    /// The words, lowest squares first.
    fn words(&self) -> &[u64];

    /// The words, to change them.
    fn words_mut(&mut self) -> &mut [u64];

    /// A set as wide as this one, whose word `i` is `word(i)`.
    fn build(&self, word: impl FnMut(usize) -> u64) -> Self;

    /// A set whose words are those of this one and `other`, joined by `join`.
    #[inline(always)]
    fn combine(&self, other: &Self, join: impl Fn(u64, u64) -> u64) -> Self {
        self.build(|i| join(self.words()[i], other.words()[i]))
    }

    /// Runs `scan`, which loops over the words. For a fixed width that loop is a few instructions, and is
    /// inlined. For the heap it is long, and a copy at each use would be slow to compile.
    fn scan<T>(scan: impl FnOnce() -> T) -> T;

    /// The bytes that one set takes, wherever they are.
    fn bytes(&self) -> usize {
        size_of::<Self>() + self.heap_bytes()
    }

    fn heap_bytes(&self) -> usize {
        usize::from(Self::ON_HEAP) * size_of_val(self.words())
    }

    #[inline(always)]
    fn contains(&self, square: Square) -> bool {
        (self.words().get(square / 64)).is_some_and(|word| word >> (square % 64) & 1 == 1)
    }

    #[inline(always)]
    fn insert(&mut self, square: Square) {
        self.words_mut()[square / 64] |= 1 << (square % 64);
    }

    #[inline(always)]
    fn remove(&mut self, square: Square) {
        self.words_mut()[square / 64] &= !(1 << (square % 64));
    }

    #[inline(always)]
    fn with(&self, square: Square) -> Self {
        self.build(|i| self.words()[i] | u64::from(i == square / 64) << (square % 64))
    }

    #[inline(always)]
    fn without(&self, square: Square) -> Self {
        self.build(|i| self.words()[i] & !(u64::from(i == square / 64) << (square % 64)))
    }

    #[inline(always)]
    fn and(&self, other: &Self) -> Self {
        self.combine(other, |a, b| a & b)
    }

    #[inline(always)]
    fn or(&self, other: &Self) -> Self {
        self.combine(other, |a, b| a | b)
    }

    #[inline(always)]
    fn xor(&self, other: &Self) -> Self {
        self.combine(other, |a, b| a ^ b)
    }

    #[inline(always)]
    fn minus(&self, other: &Self) -> Self {
        self.combine(other, |a, b| a & !b)
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        Self::scan(|| self.words().iter().fold(0, |any, word| any | word) == 0)
    }

    #[inline(always)]
    fn intersects(&self, other: &Self) -> bool {
        let pairs = self.words().iter().zip(other.words());
        Self::scan(|| pairs.fold(0, |any, (a, b)| any | a & b) != 0)
    }

    #[inline(always)]
    fn is_subset(&self, other: &Self) -> bool {
        let pairs = self.words().iter().zip(other.words());
        Self::scan(|| pairs.fold(0, |any, (a, b)| any | a & !b) == 0)
    }

    #[inline(always)]
    fn len(&self) -> usize {
        let counts = self.words().iter().map(|word| word.count_ones() as usize);
        Self::scan(|| counts.sum())
    }

    /// How many squares of the set are lower than `square`.
    #[inline(always)]
    fn rank(&self, square: Square) -> usize {
        let (whole, rest) = self.words().split_at(square / 64);
        let below = (rest[0] & ((1 << (square % 64)) - 1)).count_ones();
        let add = |sum, word: &u64| sum + word.count_ones();
        Self::scan(|| whole.iter().fold(below, add) as usize)
    }

    /// The lowest square. That of the player's region stands for the whole region.
    #[inline(always)]
    fn first(&self) -> Option<Square> {
        self.iter().next()
    }

    /// The squares in increasing order.
    #[inline(always)]
    fn iter(&self) -> Squares<'_> {
        let words = self.words();
        Squares {
            words,
            index: 0,
            left: words[0],
        }
    }

    /// Adds `offset` to every square. A fixed width takes offsets of 1 to 63 either way.
    #[inline(always)]
    fn shifted(&self, offset: isize) -> Self {
        let shift = offset.unsigned_abs() % 64;
        let word = |i: usize| u128::from(self.words().get(i).copied().unwrap_or(0));
        if offset > 0 {
            self.build(|i| ((word(i) << 64 | word(i.wrapping_sub(1))) << shift >> 64) as u64)
        } else {
            self.build(|i| ((word(i + 1) << 64 | word(i)) >> shift) as u64)
        }
    }

    /// A well-mixed hash of the set and `salt`, the same on every machine.
    #[inline(always)]
    fn digest(&self, salt: usize) -> u64 {
        let fold = |hash: u64, word: u64| {
            let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
            (product >> 64) as u64 ^ product as u64
        };
        let seed = fold(0x243f_6a88_85a3_08d3, salt as u64);
        Self::scan(|| self.words().iter().copied().fold(seed, fold))
    }
}

/// A set of up to `64 * WORDS` squares.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Fixed<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Bits for Fixed<WORDS> {
    const ON_HEAP: bool = false;

    #[inline(always)]
    fn with_room(squares: usize) -> Self {
        debug_assert!(squares <= 64 * WORDS);
        Self([0; WORDS])
    }

    #[inline(always)]
    fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }

    #[inline(always)]
    fn build(&self, mut word: impl FnMut(usize) -> u64) -> Self {
        // `array::from_fn` does not always inline.
        let mut words = [0; WORDS];
        for (i, slot) in words.iter_mut().enumerate() {
            *slot = word(i);
        }
        Self(words)
    }

    #[inline(always)]
    fn scan<T>(scan: impl FnOnce() -> T) -> T {
        scan()
    }
}

/// A set of any size. Its commonest operations loop over whole slices, which lets them vectorise.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Heap(Box<[u64]>);

impl Bits for Heap {
    const ON_HEAP: bool = true;

    fn with_room(squares: usize) -> Self {
        Self(vec![0; squares.div_ceil(64)].into())
    }

    #[inline(always)]
    fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }

    #[inline(never)]
    fn build(&self, word: impl FnMut(usize) -> u64) -> Self {
        Self((0..self.0.len()).map(word).collect())
    }

    #[inline(never)]
    fn combine(&self, other: &Self, join: impl Fn(u64, u64) -> u64) -> Self {
        let pairs = self.0.iter().zip(&other.0);
        Self(pairs.map(|(&a, &b)| join(a, b)).collect())
    }

    fn shifted(&self, offset: isize) -> Self {
        let skip = (offset.unsigned_abs() / 64).min(self.0.len());
        let (shift, kept) = (offset.unsigned_abs() % 64, self.0.len() - skip);
        let mut words = Vec::with_capacity(self.0.len());
        // The bits from the neighbouring word move in two steps, since one of 64 would overflow.
        if offset > 0 {
            let source = &self.0[..kept];
            let pairs = source.iter().zip(source.get(1..).unwrap_or_default());
            words.resize(skip, 0);
            words.extend(source.first().map(|word| word << shift));
            words.extend(pairs.map(|(low, high)| high << shift | low >> 1 >> (63 - shift)));
        } else {
            let source = &self.0[skip..];
            let pairs = source.iter().zip(source.get(1..).unwrap_or_default());
            words.extend(pairs.map(|(low, high)| low >> shift | high << 1 << (63 - shift)));
            words.extend(source.last().map(|word| word >> shift));
            words.resize(self.0.len(), 0);
        }
        Self(words.into())
    }

    #[inline(never)]
    fn scan<T>(scan: impl FnOnce() -> T) -> T {
        scan()
    }
}

/// The iterator of [`Bits::iter`].
#[derive(Clone, Debug)]
pub(crate) struct Squares<'a> {
    words: &'a [u64],
    index: usize,
    /// What has not been given yet of the word at `index`.
    left: u64,
}

impl Iterator for Squares<'_> {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        while self.left == 0 {
            self.index += 1;
            self.left = *self.words.get(self.index)?;
        }
        let bit = self.left.trailing_zeros() as usize;
        self.left &= self.left - 1;
        Some(64 * self.index + bit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check_shifts<B: Bits>(offsets: &[isize]) {
        let squares = [0, 5, 63, 64, 127, 128, 200, 255];
        let set = (squares.iter()).fold(B::with_room(256), |set, &square| set.with(square));
        for &offset in offsets {
            let moved = squares.map(|square| square.wrapping_add_signed(offset));
            let expected: Vec<_> = moved.into_iter().filter(|&square| square < 256).collect();
            assert_eq!(set.shifted(offset).iter().collect::<Vec<_>>(), expected);
        }
    }

    #[test]
    fn shifts_cross_word_boundaries() {
        check_shifts::<Fixed<4>>(&[1, -1, 17, -17, 63, -63]);
        check_shifts::<Heap>(&[1, -1, 63, -63, 64, -64, 130, -130, 300, -300]);
    }

    #[test]
    fn no_set_contains_a_square_off_the_board() {
        assert!(!Fixed([u64::MAX; 2]).contains(128));
        assert!(!Fixed([u64::MAX; 2]).contains(usize::MAX));
    }
}
