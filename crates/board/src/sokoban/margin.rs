//! What stands to the left of a board: row numbers, and an indent.

use super::glyphs::Glyphs;
use super::row::Marks;
use crate::limits::MAX_SIDE;
use crate::text::paste;

/// The most spaces before a one-line board that are tried as an indent.
const MAX_INDENT: usize = 16;

/// Takes the numbers off `rows` if theirs are the only digits, and says whether that settles them.
/// A number that touches its wall may be a count.
pub(super) fn take_row_numbers(rows: &mut [&str], glyphs: &Glyphs) -> bool {
    // Where digits are glyphs there are no counts, and the first cells of three rows never count up.
    if glyphs.has_digits() {
        return rows.len() < 3 || paste::strip_row_numbers(rows) || !are_labelled(rows);
    }
    let (mut labels, mut is_from_one) = (0, false);
    for (index, row) in rows.iter().enumerate() {
        let (number, rest) = paste::numbered(row).unwrap_or((usize::MAX, row));
        if rest.contains(|c: char| c.is_ascii_digit()) {
            return true;
        }
        let margin = &row[..paste::offset_in(row, rest)];
        is_from_one |= index == 0 && number < 2;
        labels += usize::from(margin.ends_with(|c: char| is_from_one || !c.is_ascii_digit()));
    }
    (labels > 1 || rows.len() > 2) && paste::strip_row_numbers(rows) || labels < 2
}

/// Whether `rows` count up or down, by their first characters or by a number somewhere in each.
pub(super) fn are_labelled(rows: &[&str]) -> bool {
    let first = |row: &&str| row.trim_start().chars().next().map(u32::from);
    let is_no_digit = |c: char| !c.is_ascii_digit();
    let number = |row: &&str| row.split(is_no_digit).find_map(|it| it.parse().ok());
    let counts = |label: &dyn Fn(&&str) -> Option<u32>, step| {
        let follows = |a: &Option<u32>, b: &_| a.is_some_and(|a| a.checked_add_signed(step) == *b);
        rows.iter().map(label).is_sorted_by(follows)
    };
    rows.len() > 2 && (counts(&first, 1) || counts(&number, 1) || counts(&number, -1))
}

/// The length of the white space that all `rows` start with.
fn shared_indent<'a>(rows: &[&'a str]) -> usize {
    let is_shared = |&(a, b): &(u8, u8)| a == b && b" \t".contains(&a);
    let pairs = |row: &'a str| rows[0].bytes().zip(row.bytes());
    let shared = |row: &&'a str| pairs(row).take_while(is_shared).count();
    let filled = rows.iter().filter(|row| !row.is_empty());
    filled.map(shared).min().unwrap_or(0)
}

/// The `bare` ones of the `written` rows without their margin, in each way that it can be meant.
/// The likeliest is first.
pub(super) fn readings<'a>(
    written: &[&'a str],
    bare: &[&'a str],
    glyphs: &Glyphs,
) -> Vec<Vec<&'a str>> {
    // Only walls show that the space before a row is not floor.
    let has_walls = || bare.iter().any(|row| glyphs.translate(row).contains('#'));
    let indent = |rows: &[&str]| Some(shared_indent(rows)).filter(|&it| it > 0 && has_walls());
    let from = |rows: &[&'a str], start: usize| -> Vec<_> {
        rows.iter().map(|it| &it[start.min(it.len())..]).collect()
    };
    let unindented = |rows: &[&'a str]| from(rows, indent(rows).unwrap_or(0));
    let mut readings = vec![unindented(bare)];
    if let [line] = bare {
        // The spaces before a one-line board may be an indent, the floor of its first row, or some
        // of each. Those beside its bars may be floor or not.
        let is_small = line.len() <= MAX_SIDE && !Marks::of(line).contains(Marks::COUNT);
        if is_small && line.contains(['|', '\\']) && !line.contains(['-', '_']) {
            let indent = indent(bare).unwrap_or(0);
            let tabs = line[..indent].rfind('\t').map_or(0, |tab| tab + 1);
            let least = tabs.max(indent.saturating_sub(MAX_INDENT));
            readings = (least..=indent).map(|it| from(bare, it)).collect();
        }
        let is_spaced = is_small && line.contains("# | ");
        readings.extend(is_spaced.then(|| unindented(&line.split(" | ").collect::<Vec<_>>())));
    }
    // Short row numbers may be padded on their right, so that all rows start in one column.
    let labels = || written.iter().zip(bare).map(|it| it.0.len() - it.1.len());
    let widest = labels().max().unwrap_or(0);
    let is_padded =
        |(row, at): (&&str, _)| row.get(at..widest).is_some_and(|it| it.trim().is_empty());
    if labels().any(|len| len < widest) && written.iter().zip(labels()).all(is_padded) {
        let aligned = from(written, widest);
        let is_likelier = indent(&aligned) == indent(bare);
        readings.insert(usize::from(!is_likelier), unindented(&aligned));
    }
    readings
}
