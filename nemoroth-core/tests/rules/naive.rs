//! The rules once more, sentence by sentence, with lists and loops and no thought of speed.
//! It borrows the library's types to hold data and write FEN, and none of its judgement.

use std::collections::BTreeMap;

use nemoroth_core::PieceKind::{Basilisk, Fiend, Ghast, GoAway, Human, LeafPile, Mummy, Zombie};
use nemoroth_core::{Color, Piece, PieceKind, Position, Rules, Setup, Square};

type Point = (i32, i32);

/// Clockwise, from the step toward rank 8.
const KING: [Point; 8] = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];
const ROOK: [Point; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

#[derive(Clone, Copy)]
struct Man {
    /// Tells a piece from its twin, before a turn and after it.
    id: usize,
    at: Point,
    kind: PieceKind,
    color: Option<Color>,
    statue: bool,
    digesting: bool,
}

#[derive(Clone)]
struct Board {
    men: Vec<Man>,
    ichor: BTreeMap<Point, u8>,
    rules: Rules,
}

/// Each legal move in coordinate form, with the FEN that it leads to.
pub fn successors(position: &Position) -> BTreeMap<String, String> {
    let setup = position.to_setup();
    let before = Board::new(&setup);
    let movers = || before.men.iter().filter(|man| man.live() && man.color == Some(setup.turn));
    let compelled: Vec<_> = movers().filter(|man| before.compelled(man)).collect();
    let mut legal = BTreeMap::new();
    for man in movers() {
        for (to, after) in before.turns(man) {
            if compelled.is_empty() || compelled.iter().any(|man| saved(man, &before, &after)) {
                let mut name = format!("{}{}", square(man.at), square(to));
                if to != man.at && before.on(man.at).len() > 1 {
                    name.push(man.kind.letter().to_ascii_lowercase());
                }
                legal.insert(name, after.fen_after(&setup));
            }
        }
    }
    legal
}

/// The compelled pieces of one side, by square.
pub fn compelled(position: &Position, color: Color) -> Vec<(Square, Piece)> {
    let board = Board::new(&position.to_setup());
    let men = board.men.iter().filter(|man| man.color == Some(color) && board.compelled(man));
    let mut list: Vec<_> = men.map(|man| (square(man.at), man.piece())).collect();
    list.sort();
    list
}

pub fn is_gazed(setup: &Setup, square: Square) -> bool {
    Board::new(setup).gazed(point(square))
}

fn saved(man: &Man, before: &Board, after: &Board) -> bool {
    let Some(now) = after.men.iter().find(|other| other.id == man.id) else { return true };
    let had = before.on_ichor_and_crowded(man);
    let mut has = after.on_ichor_and_crowded(now);
    if before.rules.contains(Rules::PUSH_SAVES) && now.at != man.at {
        has = [has[0] && !had[0], has[1] && !had[1]];
    }
    let was = before.fright(man);
    let is = after.fright(now);
    let fled = was.is_some_and(|was| is.is_none_or(|is| is > was));
    let eased = fled || (had[0] && !has[0]) || (had[1] && !has[1]);
    now.statue
        || (has == [false; 2] && (is.is_none() || fled))
        || (before.rules.contains(Rules::ANY_RELIEF) && eased)
}

impl Man {
    fn live(&self) -> bool {
        !self.statue && self.kind != Mummy
    }

    fn far_rank(&self) -> i32 {
        if self.color == Some(Color::White) { 7 } else { 0 }
    }

    fn piece(&self) -> Piece {
        let piece = self.color.map_or(Piece::MUMMY, |color| Piece::new(color, self.kind));
        match (self.statue, self.digesting) {
            (true, _) => piece.petrified(),
            (_, true) => piece.digesting(),
            _ => piece,
        }
    }

    /// Where its steps and leaps end, on the board or off it.
    fn reach(&self) -> Vec<Point> {
        let ahead = if self.color == Some(Color::White) { 1 } else { -1 };
        let steps = match self.kind {
            Basilisk => vec![(-1, 2 * ahead), (1, 2 * ahead), (-1, -ahead), (1, -ahead)],
            Ghast => vec![(2, 2), (2, -2), (-2, 2), (-2, -2)],
            GoAway => vec![(1, 1), (1, -1), (-1, 1), (-1, -1), (2, 0), (-2, 0), (0, 2), (0, -2)],
            Human => vec![(-1, 0), (1, 0), (-1, ahead), (0, ahead), (1, ahead)],
            LeafPile | Zombie => KING.to_vec(),
            Fiend | Mummy => vec![],
        };
        steps.into_iter().map(|step| add(self.at, step)).collect()
    }
}

impl Board {
    fn new(setup: &Setup) -> Self {
        let man = |(id, &(square, piece)): (usize, &(Square, Piece))| Man {
            id,
            at: point(square),
            kind: piece.kind(),
            color: piece.color(),
            statue: piece.is_statue(),
            digesting: piece.is_digesting(),
        };
        Board {
            men: setup.pieces.iter().enumerate().map(man).collect(),
            ichor: setup.ichor.iter().map(|&(square, count)| (point(square), count)).collect(),
            rules: setup.rules,
        }
    }

    fn fen_after(&self, before: &Setup) -> String {
        let mut setup = before.clone();
        setup.pieces = self.men.iter().map(|man| (square(man.at), man.piece())).collect();
        setup.ichor = self.ichor.iter().map(|(&at, &count)| (square(at), count)).collect();
        setup.turn = !before.turn;
        setup.move_number += u32::from(before.turn == Color::Black);
        Position::from_setup(&setup).expect("a turn leads to a valid position").to_string()
    }

    fn on(&self, at: Point) -> Vec<&Man> {
        self.men.iter().filter(|man| man.at == at).collect()
    }

    fn gazed(&self, at: Point) -> bool {
        self.men.iter().any(|man| man.kind == Basilisk && man.reach().contains(&at))
    }

    /// The distance to the enemy Ghast, if that frightens this piece.
    fn fright(&self, man: &Man) -> Option<i32> {
        let ghast =
            self.men.iter().find(|other| other.kind == Ghast && other.color != man.color)?;
        (man.kind != Zombie && in_range(ghast.at, man.at)).then(|| distance(ghast.at, man.at))
    }

    fn on_ichor_and_crowded(&self, man: &Man) -> [bool; 2] {
        [self.ichor.contains_key(&man.at), self.on(man.at).len() > 1]
    }

    fn compelled(&self, man: &Man) -> bool {
        man.live() && (self.on_ichor_and_crowded(man).contains(&true) || self.fright(man).is_some())
    }

    fn may_step(&self, man: &Man, from: Point, to: Point) -> bool {
        let free = self.on(to).iter().all(|other| man.kind == LeafPile && other.live());
        let mut ghasts = self.men.iter().filter(|other| other.kind == Ghast && other.id != man.id);
        let barred = ghasts.any(|ghast| {
            let was = distance(ghast.at, from);
            let is = distance(ghast.at, to);
            in_range(ghast.at, to) && (is < was || (self.rules.strict_flight && is == was))
        });
        let bold = self.rules.contains(Rules::BOLD_PROMOTION)
            && man.kind == Human
            && to.1 == man.far_rank();
        on_board(to)
            && (man.kind == Zombie || (free && (bold || !barred) && !self.ichor.contains_key(&to)))
    }

    /// Every turn of one piece, compulsion aside: its destination and the board after it.
    fn turns(&self, man: &Man) -> Vec<(Point, Board)> {
        let steps = man.reach().into_iter().filter(|&to| self.may_step(man, man.at, to));
        let mut turns: Vec<_> = steps.map(|to| (to, self.moved(man, to, &[]))).collect();
        if man.kind == Fiend {
            for direction in ROOK {
                let mut at = man.at;
                let mut trail = Vec::new();
                while !self.gazed(at) && self.may_step(man, at, add(at, direction)) {
                    trail.push(at);
                    at = add(at, direction);
                    turns.push((at, self.moved(man, at, &trail)));
                }
            }
        }
        if man.kind == GoAway && KING.iter().any(|&step| !self.on(add(man.at, step)).is_empty()) {
            turns.push((man.at, self.screamed(man.at)));
        }
        turns
    }

    fn moved(&self, man: &Man, to: Point, trail: &[Point]) -> Board {
        let mut after = self.clone();
        after.men.retain(|other| other.at != to && other.id != man.id);
        after.men.push(Man {
            at: to,
            digesting: man.kind == LeafPile && !self.on(to).is_empty(),
            ..*man
        });
        if man.digesting {
            after.men.push(Man {
                id: usize::MAX,
                kind: Mummy,
                color: None,
                digesting: false,
                ..*man
            });
        }
        after.settled(trail)
    }

    fn screamed(&self, centre: Point) -> Board {
        let mut after = self.clone();
        let mut bled = Vec::new();
        for direction in KING {
            let from = add(centre, direction);
            let to = add(from, direction);
            let pushed = after.on(from);
            let met = after.on(to);
            if pushed.iter().any(|man| man.kind == Fiend) {
                bled.push(from);
            }
            let mut together: Vec<Man> =
                pushed.iter().chain(&met).map(|&&man| Man { at: to, ..man }).collect();
            // The pushed come first, so of two Leaf Piles it is the pushed one that eats.
            if let Some(&pile) = together.iter().find(|man| man.kind == LeafPile) {
                together = vec![Man { digesting: pile.digesting || together.len() > 1, ..pile }];
            }
            together.sort_by_key(|man| man.kind == Mummy);
            together.dedup_by(|a, b| a.kind == Mummy && b.kind == Mummy);
            after.men.retain(|man| man.at != from && man.at != to);
            if on_board(to) {
                after.men.extend(together);
            }
            if self.rules.contains(Rules::CLOCKWISE) {
                after.first_three_steps(&bled);
            }
        }
        after.settled(&bled)
    }

    /// The four steps that follow every move or scream.
    fn settled(mut self, laid: &[Point]) -> Board {
        self.first_three_steps(laid);
        self.ichor.values_mut().for_each(|count| *count -= 1);
        self.ichor.retain(|_, count| *count > 0);
        self
    }

    fn first_three_steps(&mut self, laid: &[Point]) {
        for man in &mut self.men {
            let may = man.live() || self.rules.contains(Rules::STONE_PROMOTES);
            if man.kind == Human && may && man.at.1 == man.far_rank() {
                man.kind = Zombie;
                man.statue = false;
            }
        }

        // One more than its count, as all ichor is about to age.
        self.ichor.extend(laid.iter().map(|&at| (at, 11)));
        for at in Vec::from_iter(self.men.iter().filter(|man| man.kind == Zombie).map(|man| man.at))
        {
            if self.ichor.remove(&at).is_some() {
                self.men.retain(|man| man.at != at || man.kind != Zombie);
            }
        }

        for index in 0..self.men.len() {
            let man = self.men[index];
            if man.kind != Zombie && man.kind != Mummy && self.gazed(man.at) {
                self.men[index].statue = true;
            }
        }
    }
}

fn add(a: Point, b: Point) -> Point {
    (a.0 + b.0, a.1 + b.1)
}

fn on_board(at: Point) -> bool {
    (0..8).contains(&at.0) && (0..8).contains(&at.1)
}

fn in_range(ghast: Point, at: Point) -> bool {
    (ghast.0 - at.0).abs() <= 2 && (ghast.1 - at.1).abs() <= 2
}

fn distance(a: Point, b: Point) -> i32 {
    (a.0 - b.0).pow(2) + (a.1 - b.1).pow(2)
}

fn point(square: Square) -> Point {
    (square.file().into(), square.rank().into())
}

fn square(at: Point) -> Square {
    Square::new(at.0 as u8, at.1 as u8).unwrap()
}
