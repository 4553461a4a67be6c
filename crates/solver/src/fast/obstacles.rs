//! How walls and boxes hang together, which tells what a box on any square would cut off.
//!
//! The player walks through the edges of squares, so two obstacles block the way between them even if
//! they touch only at a corner. Obstacles that touch form *components*. A new box closes off a region
//! exactly when it touches one component in two separate places, since that completes a ring:
//!
//! ```text
//! #####    A box on `a` touches the outer wall both above and below, and cuts the floor in two.
//! #-a-#    A box on `b` joins the outer wall to an island of wall. The player can still get round
//! #####    the other side of the island, but one *loop* of corridors is now blocked.
//!
//! #####
//! #-b-#
//! #-#-#
//! #---#
//! #####
//! ```
//!
//! So the eight squares round a box, with the component of each, answer in constant time what would
//! otherwise take a flood fill. They also count the regions: a box with `n` separate arcs of obstacles
//! round it adds `n - 1` to the number of regions less the number of components (Euler's formula).

use quadrille_board::Direction;

use crate::bits::{Bits, Square};
use crate::maze::Maze;

/// What a box on one square does to the floor around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cut {
    /// The sides that the player can still walk between, as a mask by [`Direction::index`].
    pub(super) joined: u8,
    /// How many more regions there are.
    pub(super) regions: i8,
    /// How many more loops round islands of wall are blocked.
    pub(super) blocked_loops: u8,
}

/// The arcs of obstacles in a ring of eight squares. Places go clockwise from the left, so side
/// `s` is place `2 * s`. Gap `i` is the free stretch that arc `i` follows.
#[derive(Clone, Copy)]
struct Ring {
    arcs: u8,
    /// A place on each arc.
    places: [u8; 4],
    /// The sides in each gap.
    gaps: [u8; 4],
}

static RINGS: [Ring; 256] = {
    let mut rings = [Ring::of(0); 256];
    let mut blocked = 0;
    while blocked < 256 {
        rings[blocked] = Ring::of(blocked as u8);
        blocked += 1;
    }
    rings
};

impl Ring {
    const fn of(blocked: u8) -> Self {
        let mut ring = Self {
            arcs: 0,
            places: [0; 4],
            gaps: [0; 4],
        };
        // Start just past an obstacle and go once round.
        let (mut step, mut gap) = (1, 0);
        while step <= 8 {
            let place = (blocked.trailing_zeros() + step) % 8;
            if blocked >> place & 1 == 0 {
                gap |= (place.is_multiple_of(2) as u8) << (place / 2);
            } else if gap != 0 {
                ring.places[ring.arcs as usize] = place as u8;
                ring.gaps[ring.arcs as usize] = gap;
                ring.arcs += 1;
                gap = 0;
            }
            step += 1;
        }
        if blocked == 0 {
            ring.gaps[0] = gap;
        }
        ring
    }
}

/// The components of one position, with at most one of its boxes lifted off the board.
///
/// The arrays have a margin, so that every square has its eight neighbours.
#[derive(Debug)]
pub(super) struct Obstacles {
    margin: usize,
    offsets: [isize; 8],
    /// Which places round each square hold a wall.
    wall_rings: Vec<u8>,
    /// Which hold a wall or a box.
    rings: Vec<u8>,
    /// The piece on each square that has one. Islands of wall are numbered before boxes.
    pieces: Vec<u32>,
    islands: u32,
    /// The pieces that touch.
    contacts: Vec<(u32, u32)>,
    /// A union-find forest of the pieces. A component that holds a wall has one as its root.
    components: Vec<u32>,
    lifted: Option<u32>,
    blocked_loops: usize,
    /// The boxes of the position, without those that are held.
    boxes: Vec<Square>,
    /// The number of regions less the number of components.
    surplus: isize,
    held: Held,
}

/// The same values for the walls and the held boxes alone, from which every position starts.
#[derive(Debug, Default)]
struct Held {
    components: Vec<u32>,
    blocked_loops: usize,
    surplus: isize,
}

impl Obstacles {
    pub(super) fn new<B: Bits>(maze: &Maze<B>) -> Self {
        let stride = maze.layout.stride() as isize;
        let (up, down) = (-stride, stride);
        let offsets = [-1, up - 1, up, up + 1, 1, down + 1, down, down - 1];
        let margin = stride as usize + 1;
        let len = maze.squares() + 2 * margin;
        let is_wall = |index: usize| !maze.floor.contains(index.wrapping_sub(margin));
        let around = |index: usize| offsets.map(|offset| index.wrapping_add_signed(offset));

        let (mut pieces, mut islands) = (vec![u32::MAX; len], 0);
        let mut stack = Vec::new();
        for first in (0..len).filter(|&index| is_wall(index)) {
            if pieces[first] != u32::MAX {
                continue;
            }
            stack.push(first);
            while let Some(index) = stack.pop() {
                for next in around(index).into_iter().chain([index]) {
                    if pieces.get(next) == Some(&u32::MAX) && is_wall(next) {
                        pieces[next] = islands;
                        stack.push(next);
                    }
                }
            }
            islands += 1;
        }
        let ring =
            |index| (around(index).iter().rev()).fold(0, |m, &i| m << 1 | u8::from(is_wall(i)));
        let wall_rings: Vec<u8> = (0..len).map(ring).collect();
        let mut obstacles = Self {
            margin,
            offsets,
            rings: wall_rings.clone(),
            wall_rings,
            pieces,
            islands,
            contacts: Vec::new(),
            components: Vec::new(),
            lifted: None,
            blocked_loops: 0,
            boxes: Vec::new(),
            surplus: 0,
            held: Held::default(),
        };
        obstacles.hold(&maze.empty());
        obstacles
    }

    /// Makes `boxes` part of every position until the next call. They then cost no more than walls.
    pub(super) fn hold<B: Bits>(&mut self, boxes: &B) {
        self.rings.copy_from_slice(&self.wall_rings);
        self.boxes.clear();
        self.held = Held {
            components: (0..self.islands).collect(),
            blocked_loops: 0,
            surplus: 1 - self.islands as isize,
        };
        self.set(boxes);
        // Each component becomes one piece. A root comes before the rest, so it is renumbered first.
        let mut components = self.components[..self.islands as usize].to_vec();
        for square in self.boxes.drain(..) {
            let piece = &mut self.pieces[square + self.margin];
            let root = self.components[*piece as usize];
            self.components[*piece as usize] = if root == *piece {
                components.push(components.len() as u32);
                components.len() as u32 - 1
            } else {
                self.components[root as usize]
            };
            *piece = self.components[*piece as usize];
        }
        self.held = Held {
            components,
            blocked_loops: self.blocked_loops,
            surplus: self.surplus,
        };
    }

    /// Starts on the position that has `boxes` and those that are held, and counts its regions.
    pub(super) fn set<B: Bits>(&mut self, boxes: &B) -> usize {
        self.take_all().for_each(drop);
        self.contacts.clear();
        self.surplus = self.held.surplus;
        let mut piece = self.held.components.len() as u32;
        for square in boxes.iter() {
            // Only walls and earlier boxes are in the ring so far, so each contact is noted once.
            let mut ring = self.rings[square + self.margin];
            self.surplus += isize::from(RINGS[ring as usize].arcs) - 1;
            let mut last = piece;
            while ring != 0 {
                let other = self.piece(square, ring.trailing_zeros() as u8);
                if other != last {
                    self.contacts.push((other, piece));
                }
                (last, ring) = (other, ring & (ring - 1));
            }
            self.pieces[square + self.margin] = piece;
            self.toggle(square);
            self.boxes.push(square);
            piece += 1;
        }
        self.components.resize(piece as usize, 0);
        self.unite(None);
        let roots = (self.components.iter().zip(0..)).filter(|&(&root, piece)| root == piece);
        roots.count().saturating_add_signed(self.surplus)
    }

    /// Takes the boxes of the position off the board one by one, and gives the ring of each as it goes.
    pub(super) fn take_all(&mut self) -> impl Iterator<Item = u8> {
        std::iter::from_fn(|| {
            let square = self.boxes.pop()?;
            self.toggle(square);
            Some(self.ring(square))
        })
    }

    /// Which of the eight squares round `square` hold an obstacle, clockwise from the left.
    #[inline(always)]
    pub(super) fn ring(&self, square: Square) -> u8 {
        self.rings[square + self.margin]
    }

    /// The number of pieces and of contacts between them.
    pub(super) fn size(&self) -> usize {
        self.components.len() + self.contacts.len()
    }

    /// Takes the box on `square` off the board until [`put_back`](Self::put_back).
    pub(super) fn lift(&mut self, square: Square) {
        self.toggle(square);
        let can_split = RINGS[self.rings[square + self.margin] as usize].arcs > 1;
        if can_split {
            self.unite(Some(self.pieces[square + self.margin]));
        } else if self.lifted.is_some() {
            self.unite(None);
        }
    }

    pub(super) fn put_back(&mut self, square: Square) {
        self.toggle(square);
    }

    /// How many loops round islands of wall the boxes on the board block.
    pub(super) fn blocked_loops(&self) -> usize {
        self.blocked_loops
    }

    #[inline(always)]
    pub(super) fn is_free(&self, square: Square, side: Direction) -> bool {
        self.rings[square + self.margin] >> (2 * side.index()) & 1 == 0
    }

    /// Whether a box on `square` would complete a block of two by two, in which nothing can move.
    #[inline(always)]
    pub(super) fn completes_block(&self, square: Square) -> bool {
        let ring = self.rings[square + self.margin];
        ring & ring.rotate_right(1) & ring.rotate_right(2) & 0b0101_0101 != 0
    }

    /// What a box on the free `square` would do, seen by a player on its free `side`.
    #[inline(always)]
    pub(super) fn cut(&self, square: Square, side: Direction) -> Cut {
        let ring = &RINGS[self.rings[square + self.margin] as usize];
        if ring.arcs > 1 {
            return self.cut_between_arcs(square, side, ring);
        }
        Cut {
            joined: ring.gaps[0],
            regions: 0,
            blocked_loops: 0,
        }
    }

    fn cut_between_arcs(&self, square: Square, side: Direction, ring: &Ring) -> Cut {
        let arcs = ring.arcs as usize;
        let own = (0..arcs).position(|gap| ring.gaps[gap] >> side.index() & 1 == 1);
        let own = own.unwrap_or(0);
        // Count the arcs and gaps from the player's.
        let turned = |i: usize| own + i - usize::from(own + i >= arcs) * arcs;
        let mut components = [0; 4];
        let (mut regions, mut walls, mut parted) = (0, 0_u8, 0);
        for i in 0..arcs {
            let component = self.components[self.piece(square, ring.places[turned(i)]) as usize];
            if let Some(first) = components[..i].iter().position(|&other| other == component) {
                regions += 1;
                parted |= (2 << i) - (2 << first);
            } else {
                walls += u8::from(component < self.islands);
            }
            components[i] = component;
        }
        let open = (0..arcs).filter(|i| parted >> i & 1 == 0);
        Cut {
            joined: open.fold(0, |sides, i| sides | ring.gaps[turned(i)]),
            regions,
            blocked_loops: walls.saturating_sub(1),
        }
    }

    #[inline(always)]
    fn piece(&self, square: Square, place: u8) -> u32 {
        self.pieces[(square + self.margin).wrapping_add_signed(self.offsets[place as usize % 8])]
    }

    fn toggle(&mut self, square: Square) {
        for (place, offset) in self.offsets.into_iter().enumerate() {
            self.rings[(square + self.margin).wrapping_add_signed(offset)] ^= 1 << (place ^ 4);
        }
    }

    /// Points every piece straight at the lowest one of its component.
    fn unite(&mut self, lifted: Option<u32>) {
        let components = &mut self.components[..];
        let (held, own) = components.split_at_mut(self.held.components.len());
        held.copy_from_slice(&self.held.components);
        for (piece, component) in (held.len() as u32..).zip(own) {
            *component = piece;
        }
        self.blocked_loops = self.held.blocked_loops;
        for &(a, b) in &self.contacts {
            if Some(a) == lifted || Some(b) == lifted {
                continue;
            }
            let (a, b) = (root(components, a), root(components, b));
            self.blocked_loops += usize::from(a != b && a.max(b) < self.islands);
            components[a.max(b) as usize] = a.min(b);
        }
        for piece in 0..components.len() {
            components[piece] = components[components[piece] as usize];
        }
        self.lifted = lifted;
    }
}

#[inline(always)]
fn root(components: &mut [u32], mut piece: u32) -> u32 {
    while components[piece as usize] != piece {
        components[piece as usize] = components[components[piece as usize] as usize];
        piece = components[piece as usize];
    }
    piece
}
