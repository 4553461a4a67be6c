//! The fast way through a board that is as plain as most are: three or more rows in the glyphs of
//! XSB, each ending in a wall, with one player and no indent.
//!
//! It declines any other, and never waits. So input that arrives a byte at a time takes the general
//! way, which is how the two are compared. Its loops over blocks compile to vector code.

use super::board::SokobanTile;
use super::drawing;
use crate::{Grid, MAX_SIDE, Size};

pub(super) struct Plain {
    pub(super) grid: Grid<SokobanTile>,
    /// How many bytes it takes before its last line end.
    pub(super) len: usize,
    /// Whether it stands there just as it prints: with spaces for floor, and none after a row.
    pub(super) is_as_printed: bool,
}

/// The board that `text` starts with. `ends` is room for the ends of its rows.
pub(super) fn read(text: &[u8], ends: &mut Vec<usize>) -> Option<Plain> {
    let (mut width, mut start, mut has_indent, mut is_padded) = (0, 0, true, false);
    ends.clear();
    'rows: for (index, block) in blocks(text).enumerate().take(MAX_SIDE) {
        let mut line_ends = line_ends(block);
        while line_ends != 0 {
            let end = 64 * index + line_ends.trailing_zeros() as usize;
            let mut row = &text[start..end];
            if row.last() != Some(&b'#') {
                row = row.trim_ascii_end();
                if !is_walled(row, ends.is_empty()) {
                    break 'rows;
                }
                is_padded = true;
            }
            (width, start, line_ends) =
                (width.max(row.len()), end + 1, line_ends & (line_ends - 1));
            has_indent &= row[0] == b' ';
            ends.push(end);
        }
    }
    let fits = (3..=MAX_SIDE).contains(&ends.len()) && width <= MAX_SIDE && !has_indent;
    // With two walls side by side, the board is neither spaced nor hexagonal.
    (fits && text[..start].array_windows().any(|pair| pair == b"##")).then_some(())?;
    let has_dashes = check_glyphs(&text[..start])?;
    Some(Plain {
        grid: drawing::grid(text, ends, Size::new(ends.len(), width)),
        len: start - 1,
        is_as_printed: !is_padded && !has_dashes,
    })
}

/// Whether `row` has only floor after its last wall. Below the first row, boxes on goals are walls.
fn is_walled(row: &[u8], is_first: bool) -> bool {
    let mut solid = row.iter().filter(|it| !matches!(it, b' ' | b'-' | b'_'));
    let last = solid.clone().next_back();
    last == Some(&b'#')
        || !is_first && last == Some(&b'*') && matches!(solid.next(), Some(b'#' | b'*'))
}

/// Whether `rows` has dashes for floor. `None` unless it is all glyphs, with exactly one player.
fn check_glyphs(rows: &[u8]) -> Option<bool> {
    let (mut players, mut dashes, mut unknown) = ([0_u8; 16], [0; 16], [0; 16]);
    for block in blocks::<16>(rows) {
        for (lane, glyph) in block.into_iter().enumerate() {
            let is = |other| u8::from(glyph == other);
            let (player, dash) = (is(b'@') | is(b'+'), is(b'-') | is(b'_'));
            let other = is(b'#') | is(b' ') | is(b'$') | is(b'.') | is(b'*') | is(b'\n');
            players[lane] = players[lane].saturating_add(player);
            dashes[lane] |= dash;
            unknown[lane] |= 1 ^ (player | dash | other);
        }
    }
    let players: u32 = players.into_iter().map(u32::from).sum();
    (unknown == [0; 16] && players == 1).then_some(dashes != [0; 16])
}

/// `text` in blocks, of which the last is filled up with spaces.
#[inline]
fn blocks<const N: usize>(text: &[u8]) -> impl Iterator<Item = [u8; N]> {
    let filled = |part: &[u8]| {
        let mut block = [b' '; N];
        block[..part.len()].copy_from_slice(part);
        block
    };
    (text.chunks(N)).map(move |part| part.try_into().unwrap_or_else(|_| filled(part)))
}

/// A bit for each line end in `block`. For short rows this is much faster than `memchr`.
#[inline]
fn line_ends(block: [u8; 64]) -> u64 {
    let flags = block.map(|byte| u8::from(byte == b'\n'));
    // The product has the lowest bit of each byte in its highest byte.
    let gather = |&word| u64::from_le_bytes(word).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    let words = flags.as_chunks().0.iter().map(gather);
    words.rfold(0, |bits, word| bits << 8 | word)
}
