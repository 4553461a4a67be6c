//! The cells of one game as the four planes of an observation.

/// Spreads the three low bits of each of `cells` over three planes, and marks `player` on the fourth.
/// It works on `BLOCK` cells at a time.
#[inline(always)]
pub(super) fn unpack<const BLOCK: usize>(cells: &[u8], player: usize, planes: &mut [u8]) {
    let area = cells.len();
    let (walls, rest) = planes.split_at_mut(area);
    let (goals, rest) = rest.split_at_mut(area);
    let (boxes, rest) = rest.split_at_mut(area);
    let players = &mut rest[..area];
    let mut planes = [walls, goals, boxes, &mut *players];
    if let Some(last) = area.checked_sub(BLOCK) {
        let mut start = 0;
        while start < last {
            spread::<BLOCK>(cells, start, &mut planes);
            start += BLOCK;
        }
        // A block that overlaps the one before is faster than a loop over the cells that are left.
        spread::<BLOCK>(cells, last, &mut planes);
    } else {
        (0..area).for_each(|start| spread::<1>(cells, start, &mut planes));
    }
    players[player] = 1;
}

#[inline(always)]
fn spread<const BLOCK: usize>(cells: &[u8], start: usize, planes: &mut [&mut [u8]; 4]) {
    let mut block = [0; BLOCK];
    block.copy_from_slice(&cells[start..][..BLOCK]);
    for (bit, plane) in planes.iter_mut().enumerate() {
        for (value, bits) in plane[start..][..BLOCK].iter_mut().zip(block) {
            *value = (bits & 7) >> bit & 1;
        }
    }
}
