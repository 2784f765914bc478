//! A solver that shares nothing with the library: no Betza reader, bit sets, symmetry or un-moves.

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;

pub type Point = (i8, i8);

/// What a ray does beyond leaping or sliding.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Manner {
    Plain,
    /// It ends anywhere beyond the first man that it meets.
    Cannon,
    /// It ends right behind that man.
    Grasshopper,
    /// It starts with a step to this empty square.
    After(Point),
}

/// One direction of a piece.
#[derive(Clone, Debug)]
pub struct Ray {
    pub step: Point,
    pub range: i8,
    pub moves: bool,
    pub captures: bool,
    /// The squares, from each step's start, that block it.
    pub crossed: Vec<Point>,
    pub manner: Manner,
}

/// A kind of man. One with no rays is the pawn.
#[derive(Clone)]
pub struct Kind {
    pub letter: char,
    pub rays: Vec<Ray>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Man {
    pub kind: u8,
    pub is_white: bool,
    pub at: Point,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    /// The kings come first: White's, then Black's.
    pub men: [Option<Man>; 5],
    pub white_to_move: bool,
    /// The square that a pawn has just passed over, and the one that it came to.
    pub passed: Option<[Point; 2]>,
}

/// A man before it is put on the board.
pub struct Unplaced {
    pub kind: u8,
    pub is_white: bool,
}

pub struct Solved {
    pub state: State,
    /// The plies to mate: odd for a win of the side to move.
    pub plies: Option<u32>,
    /// The numbers of the states that its moves lead to.
    pub successors: Vec<usize>,
}

pub struct Ending {
    pub files: i8,
    pub ranks: i8,
    pub kinds: Vec<Kind>,
    pub men: Vec<Unplaced>,
    pub promotions: Vec<u8>,
    pub stalemate_wins: bool,
    pub promotion: Promotion,
}

/// How pawns move, and what promotes where.
#[derive(Clone, Debug)]
pub struct Promotion {
    pub is_berolina: bool,
    pub has_double_step: bool,
    /// The kinds that promote, beside pawns.
    pub kinds: Vec<u8>,
    pub zone: i8,
    pub is_optional: bool,
}

impl Promotion {
    pub const CHESS: Promotion = Promotion {
        is_berolina: false,
        has_double_step: true,
        kinds: Vec::new(),
        zone: 1,
        is_optional: false,
    };
}

fn plus(a: Point, b: Point) -> Point {
    (a.0 + b.0, a.1 + b.1)
}

impl State {
    fn is_empty(&self, point: Point) -> bool {
        self.men.iter().flatten().all(|man| man.at != point)
    }
}

impl Ending {
    fn is_on_board(&self, point: Point) -> bool {
        (0..self.files).contains(&point.0) && (0..self.ranks).contains(&point.1)
    }

    fn is_pawn(&self, kind: u8) -> bool {
        self.kinds[usize::from(kind)].rays.is_empty()
    }

    /// The ranks that lie ahead of a man.
    fn ranks_left(&self, man: Man) -> i8 {
        if man.is_white { self.ranks - 1 - man.at.1 } else { man.at.1 }
    }

    fn may_promote(&self, man: Man) -> bool {
        let promotes = self.is_pawn(man.kind) || self.promotion.kinds.contains(&man.kind);
        promotes && self.ranks_left(man) < self.promotion.zone
    }

    fn must_promote(&self, man: Man) -> bool {
        let least_advance = |ray: &Ray| match ray.manner {
            Manner::Plain => ray.step.1,
            Manner::After(first) => first.1 + ray.step.1,
            Manner::Cannon | Manner::Grasshopper => 2 * ray.step.1,
        };
        let rays = self.kinds[usize::from(man.kind)].rays.iter();
        let is_stuck = rays.map(least_advance).min().unwrap_or(1) > self.ranks_left(man);
        self.may_promote(man) && (is_stuck || !self.promotion.is_optional)
    }

    /// Where a man gets to, up to and including the first occupied square.
    fn landings(&self, state: &State, man: Man, capturing: bool) -> ArrayVec<Point, 512> {
        let own = |(x, y): Point| if man.is_white { (x, y) } else { (-x, -y) };
        let mut landings = ArrayVec::new();
        if self.is_pawn(man.kind) {
            let is_home = man.at.1 == if man.is_white { 1 } else { self.ranks - 2 };
            let Promotion { is_berolina, has_double_step, zone, .. } = self.promotion;
            let may_leap = is_home && has_double_step && self.ranks - zone > 3 && !capturing;
            let steps: &[Point] =
                if capturing == is_berolina { &[(0, 1)] } else { &[(1, 1), (-1, 1)] };
            for &step in steps {
                let near = plus(man.at, own(step));
                let far = Some(plus(near, own(step))).filter(|_| may_leap && state.is_empty(near));
                landings.extend([near].into_iter().chain(far).filter(|&to| self.is_on_board(to)));
            }
        }
        for ray in self.kinds[usize::from(man.kind)]
            .rays
            .iter()
            .filter(|ray| if capturing { ray.captures } else { ray.moves })
        {
            let mut here = man.at;
            let step = own(ray.step);
            match ray.manner {
                Manner::Plain => {}
                Manner::After(first) => here = plus(here, own(first)),
                _ => {
                    here = plus(here, step);
                    while self.is_on_board(here) && state.is_empty(here) {
                        here = plus(here, step);
                    }
                }
            }
            if !self.is_on_board(here)
                || (matches!(ray.manner, Manner::After(_)) && !state.is_empty(here))
            {
                continue;
            }
            for _ in 0..if ray.manner == Manner::Grasshopper { 1 } else { ray.range } {
                let blocked = ray.crossed.iter().any(|&by| !state.is_empty(plus(here, own(by))));
                here = plus(here, step);
                if blocked || !self.is_on_board(here) {
                    break;
                }
                landings.push(here);
                if !state.is_empty(here) {
                    break;
                }
            }
        }
        landings
    }

    fn attacks(&self, state: &State, by_white: bool, target: Point) -> bool {
        let mut men = state.men.iter().flatten().filter(|man| man.is_white == by_white);
        men.any(|&man| self.landings(state, man, true).contains(&target))
    }

    fn is_check(&self, state: &State, white: bool) -> bool {
        self.attacks(state, !white, state.men[usize::from(!white)].unwrap().at)
    }

    pub fn is_quiet(&self, state: &State) -> bool {
        state.men.iter().flatten().all(|man| !self.attacks(state, !man.is_white, man.at))
    }

    fn successors(&self, state: &State) -> Vec<State> {
        let mut all = Vec::new();
        let white = state.white_to_move;
        for (index, man) in state.men.into_iter().enumerate() {
            let Some(man) = man.filter(|man| man.is_white == white) else { continue };
            let is_pawn = self.is_pawn(man.kind);
            for capturing in [false, true] {
                for to in self.landings(state, man, capturing) {
                    let prey = match state.passed {
                        Some([passed, pawn]) if is_pawn && to == passed => pawn,
                        _ => to,
                    };
                    let victim = state
                        .men
                        .iter()
                        .position(|it| it.is_some_and(|it| it.at == prey && it.is_white != white));
                    if !(if capturing { victim.is_some() } else { state.is_empty(to) }) {
                        continue;
                    }
                    let passed = (is_pawn && (to.1 - man.at.1).abs() == 2)
                        .then_some([((to.0 + man.at.0) / 2, (to.1 + man.at.1) / 2), to]);
                    let mut next = State { white_to_move: !white, passed, ..*state };
                    if capturing && let Some(victim) = victim {
                        next.men[victim] = None;
                    }
                    let moved = Man { at: to, ..man };
                    let promotions = self.promotions.iter().filter(|_| self.may_promote(moved));
                    let unchanged = (!self.must_promote(moved)).then_some(man.kind);
                    for kind in promotions.copied().chain(unchanged) {
                        next.men[index] = Some(Man { kind, at: to, ..man });
                        all.extend((!self.is_check(&next, white)).then_some(next));
                    }
                }
            }
        }
        all
    }

    /// The legal placements of all the men.
    pub fn placements(&self) -> Vec<State> {
        let mut states = Vec::from([true, false].map(|white_to_move| State {
            men: [None; 5],
            white_to_move,
            passed: None,
        }));
        for (index, &Unplaced { kind, is_white }) in self.men.iter().enumerate() {
            let edge = i8::from(self.is_pawn(kind));
            for state in std::mem::take(&mut states) {
                let points = (0..self.files)
                    .flat_map(|file| (edge..self.ranks - edge).map(move |rank| (file, rank)));
                for at in points.filter(|&at| state.is_empty(at)) {
                    let mut more = state;
                    more.men[index] = Some(Man { kind, is_white, at });
                    let is_overdue =
                        self.is_pawn(kind) && self.must_promote(Man { kind, is_white, at });
                    states.extend((!is_overdue).then_some(more));
                }
            }
        }
        states.retain(|state| !self.is_check(state, !state.white_to_move));
        states
    }

    /// The placements, then all that they lead to. They are solved by looking one ply ahead, over
    /// and over.
    pub fn solve(&self) -> Vec<Solved> {
        let mut states = self.placements();
        let mut numbers: FxHashMap<State, usize> = states.iter().copied().zip(0..).collect();
        let mut successors: Vec<Vec<usize>> = Vec::new();
        while let Some(state) = states.get(successors.len()) {
            let all = self.successors(state);
            let number = |next| {
                *numbers.entry(next).or_insert_with(|| {
                    states.push(next);
                    states.len() - 1
                })
            };
            successors.push(all.into_iter().map(number).collect());
        }
        let mut plies: Vec<Option<u32>> = vec![None; states.len()];
        for ply in 0.. {
            let is_decided = |&number: &usize| {
                let state = &states[number];
                let mut next = successors[number].iter().map(|&next| plies[next]);
                match next.len() {
                    _ if plies[number].is_some() => false,
                    _ if ply % 2 == 1 => next.any(|plies| plies == Some(ply - 1)),
                    0 => {
                        ply == 0
                            && (self.stalemate_wins || self.is_check(state, state.white_to_move))
                    }
                    _ => next.all(|plies| plies.is_some_and(|plies| plies % 2 == 1)),
                }
            };
            let found: Vec<usize> = (0..states.len()).filter(is_decided).collect();
            if found.is_empty() {
                break;
            }
            found.into_iter().for_each(|number| plies[number] = Some(ply));
        }
        let all = states.into_iter().zip(plies).zip(successors);
        all.map(|((state, plies), successors)| Solved { state, plies, successors }).collect()
    }

    fn is_zeroing(&self, from: &State, to: &State) -> bool {
        from.men.iter().zip(to.men).any(|(&before, after)| {
            let kind = |man: Option<Man>| man.map(|man| man.kind);
            before != after && (kind(before) != kind(after) || self.is_pawn(before.unwrap().kind))
        })
    }

    /// Plays the game with its clock as part of the position. Item `[clock][state]` is 1 if the side to
    /// move wins, -1 if it loses, and 0 in a draw. The last clock is the limit.
    pub fn solve_with_clock(&self, solved: &[Solved], limit_plies: usize) -> Vec<Vec<i8>> {
        let mates = solved.iter().map(|it| -i8::from(it.plies == Some(0))).collect();
        let mut results: Vec<Vec<i8>> = vec![mates; limit_plies + 1];
        let moves = |it: &Solved| -> Vec<(usize, bool)> {
            let marked = |&next: &usize| (next, self.is_zeroing(&it.state, &solved[next].state));
            it.successors.iter().map(marked).collect()
        };
        let decided = solved.iter().enumerate().filter(|(_, it)| it.plies > Some(0));
        let decided: Vec<_> = decided.map(|(number, it)| (number, moves(it))).collect();
        loop {
            let before = results[0].clone();
            for clock in (0..limit_plies).rev() {
                for (number, moves) in &decided {
                    let worth = |&(next, is_zeroing): &(usize, bool)| {
                        -results[if is_zeroing { 0 } else { clock + 1 }][next]
                    };
                    results[clock][*number] = moves.iter().map(worth).max().unwrap();
                }
            }
            if results[0] == before {
                return results;
            }
        }
    }

    /// With `turned`, the colours are reversed and the board is turned half round.
    pub fn fen(&self, state: &State, turned: bool) -> String {
        let place =
            |(x, y): Point| if turned { (self.files - 1 - x, self.ranks - 1 - y) } else { (x, y) };
        let mut rows = vec![vec!['.'; self.files as usize]; self.ranks as usize];
        for man in state.men.iter().flatten() {
            let (x, y) = place(man.at);
            let letter = self.kinds[usize::from(man.kind)].letter;
            rows[(self.ranks - 1 - y) as usize][x as usize] =
                if man.is_white == turned { letter.to_ascii_lowercase() } else { letter };
        }
        let board = rows.join(&'/');
        let runs = board.chunk_by(|a, b| (*a, *b) == ('.', '.'));
        let text = |run: &[char]| if run[0] == '.' { run.len().to_string() } else { run[0].into() };
        let turn = if state.white_to_move != turned { 'w' } else { 'b' };
        let name = |(x, y): Point| format!("{}{}", char::from(b'a' + x as u8), y + 1);
        let passed = match state.passed.map(|squares| squares.map(place)) {
            None => "-".to_owned(),
            Some([passed, pawn]) if passed.0 == pawn.0 => name(passed),
            Some([passed, pawn]) => name(passed) + &name(pawn),
        };
        format!("{} {turn} - {passed}", runs.map(text).collect::<String>())
    }
}
