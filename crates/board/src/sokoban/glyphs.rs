//! The alphabets that boards are drawn in.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use super::board::SokobanTile;

/// Each tile with its name in a list of glyphs, in the order of [`Glyphs::chosen`].
pub(super) const TILES: [(SokobanTile, &str); 7] = [
    (SokobanTile::Wall, "wall"),
    (SokobanTile::Floor, "floor"),
    (SokobanTile::Goal, "goal"),
    (SokobanTile::Box, "box"),
    (SokobanTile::BoxOnGoal, "box-on-goal"),
    (SokobanTile::Player, "player"),
    (SokobanTile::PlayerOnGoal, "player-on-goal"),
];

/// The alphabets of RAGEN and reasoning-gym, two suites that train language models.
const PRESETS: [(&str, [char; 7]); 2] = [
    ("ragen", ['#', '_', 'O', 'X', '√', 'P', 'S']),
    ("reasoning-gym", ['+', '-', 'X', '@', '$', '*', '%']),
];

/// Which character stands for which tile. The default is XSB.
///
/// It is parsed from `xsb`, `ragen`, `reasoning-gym`, or a list of changes to XSB with the names
/// `wall`, `floor`, `goal`, `box`, `box-on-goal`, `player` and `player-on-goal`.
///
/// ```
/// use quadrille_board::{Glyphs, SokobanReader};
///
/// let glyphs: Glyphs = "wall=X,box=*".parse()?;
/// let mut reader = SokobanReader::new(&b"XXXXX\nX@*.X\nXXXXX"[..]).with_glyphs(glyphs);
/// assert_eq!(reader.next().unwrap()?.board()?.to_string(), "#####\n#@$.#\n#####");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Glyphs {
    /// The glyph of each of [`TILES`], where it is not XSB's.
    chosen: [Option<char>; 7],
}

/// The error for a text that names no [`Glyphs`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct GlyphsError(String);

impl Glyphs {
    pub(super) const XSB: Self = Self { chosen: [None; 7] };

    pub(super) fn is_xsb(&self) -> bool {
        self.chosen == [None; 7]
    }

    /// Whether some digits are glyphs, so that none can be a count.
    pub(super) fn has_digits(&self) -> bool {
        self.chosen.iter().flatten().any(char::is_ascii_digit)
    }

    /// Whether a space stands between the cells, as it does in reasoning-gym.
    pub(super) fn is_spaced(&self) -> bool {
        self.chosen == PRESETS[1].1.map(Some)
    }

    /// The glyph that is written for `tile`. There is none if another tile has taken XSB's.
    pub(super) fn glyph(&self, tile: SokobanTile) -> Option<char> {
        let is_free = |glyph: &char| !self.chosen.contains(&Some(*glyph));
        self.chosen_for(tile).or(Some(tile.glyph()).filter(is_free))
    }

    pub(super) fn chosen_for(&self, tile: SokobanTile) -> Option<char> {
        self.chosen[TILES.iter().position(|&(known, _)| known == tile)?]
    }

    /// What `glyph` would be in XSB. A glyph that has lost its tile to another becomes `?`.
    pub(super) fn in_xsb(&self, glyph: char) -> char {
        let chosen = self.chosen.iter().position(|&chosen| chosen == Some(glyph));
        let is_replaced = |tile| self.chosen_for(tile).is_some();
        match chosen.map(|index| TILES[index].0) {
            _ if glyph == ' ' => ' ',
            Some(SokobanTile::Floor) => '-',
            Some(tile) => tile.glyph(),
            None if SokobanTile::from_glyph(glyph).is_some_and(is_replaced) => '?',
            None => glyph,
        }
    }

    /// `text` as it would be in XSB, character for character.
    #[inline]
    pub(super) fn translate<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let mut xsb = Cow::from(text);
        if !self.is_xsb() {
            xsb = text.chars().map(|glyph| self.in_xsb(glyph)).collect();
        }
        // Source code and YASC part rows with `\n`. One bar, with its count, is just as long.
        if text.contains('\\') {
            xsb = xsb.replace("\\n", "1|").into();
        }
        xsb
    }

    /// What to use instead of an unknown glyph among `cells`.
    #[cold]
    pub(super) fn legend(&self, cells: &str) -> String {
        let fits = |all: &[char]| cells.chars().all(|c| all.contains(&c) || " |".contains(c));
        if let Some((name, _)) = PRESETS.iter().find(|(_, glyphs)| fits(glyphs)) {
            return format!("--glyphs {name}, which has all the glyphs of this board");
        }
        let entry = |&(tile, name): &(_, &str)| match self.glyph(tile)? {
            ' ' => Some("a space for floor, ".to_owned()),
            glyph => Some(format!("{glyph} for a {}, ", name.replace('-', " "))),
        };
        TILES.iter().filter_map(entry).collect::<String>() + "or name other glyphs with --glyphs"
    }
}

/// The name of the alphabet, or else its changes to XSB.
///
/// ```
/// for text in ["xsb", "ragen", "wall=X,floor= ,box=*"] {
///     assert_eq!(text.parse::<quadrille_board::Glyphs>()?.to_string(), text);
/// }
/// # Ok::<(), quadrille_board::GlyphsError>(())
/// ```
impl fmt::Display for Glyphs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let preset = PRESETS.iter().find(|(_, all)| all.map(Some) == self.chosen);
        let change = |&(tile, name)| Some(format!("{name}={}", self.chosen_for(tile)?));
        let changes: Vec<_> = TILES.iter().filter_map(change).collect();
        match preset {
            Some((name, _)) => f.pad(name),
            None if changes.is_empty() => f.pad("xsb"),
            None => f.pad(&changes.join(",")),
        }
    }
}

impl FromStr for Glyphs {
    type Err = GlyphsError;

    fn from_str(text: &str) -> Result<Self, GlyphsError> {
        let preset = PRESETS.iter().find(|it| it.0.eq_ignore_ascii_case(text));
        let mut chosen = preset.map_or([None; 7], |(_, glyphs)| glyphs.map(Some));
        let is_list = preset.is_none() && !text.eq_ignore_ascii_case("xsb");
        for change in text.split(',').filter(|_| is_list) {
            let (name, glyph) = change.split_once('=').unwrap_or_default();
            let name = name.trim().to_ascii_lowercase().replace('_', "-");
            let index = TILES.iter().position(|&(_, known)| known == name);
            let (Some(index), Ok(glyph)) = (index, glyph.parse::<char>()) else {
                return Err(GlyphsError(format!(
                    "expected xsb, ragen, reasoning-gym, or a list like wall=X,box=* with one \
                     character each for any of {}",
                    TILES.map(|(_, name)| name).join(", ")
                )));
            };
            if glyph.is_control() || glyph == '|' || glyph == ' ' && name != "floor" {
                return Err(GlyphsError(format!("{glyph:?} cannot stand for {name}")));
            }
            if chosen[index].is_some() || chosen.contains(&Some(glyph)) {
                return Err(GlyphsError(format!("`{change}` repeats a name or a glyph")));
            }
            chosen[index] = Some(glyph);
        }
        Ok(Self { chosen })
    }
}
