//! The tables of random pieces and rules, against the naive solver.

use fastrand::Rng;
use nemoroth_endgame::{Material, Pawn, Start, TableOptions, Verdict};

use crate::naive::{Ending, Kind, Manner, Point, Promotion, Ray, Solved, Unplaced};
use crate::{article, move_limit, versus};

type Directions = &'static [(&'static str, fn(Point) -> bool)];

const STRAIGHT: Directions = &[
    ("f", |(_, y)| y > 0),
    ("l", |(x, _)| x < 0),
    ("v", |(x, _)| x == 0),
    ("s", |(_, y)| y == 0),
    ("br", |(x, y)| x > 0 || y < 0),
];
const DIAGONAL: Directions = &[
    ("b", |(_, y)| y < 0),
    ("r", |(x, _)| x > 0),
    ("fl", |(x, y)| x < 0 && y > 0),
    ("frbl", |(x, y)| x == y),
];
const OBLIQUE: Directions = &[
    ("fh", |(_, y)| y > 0),
    ("v", |(x, y)| y.abs() > x.abs()),
    ("fs", |(x, y)| y > 0 && x.abs() > y),
    ("rf", |(x, y)| 0 < x && x < y),
    ("hr", |(x, y)| (0 < x && x < y) || (y < x && x < 0) || (x * y < 0 && x.abs() > y.abs())),
];
const ATOMS: &[(char, Point, Directions)] = &[
    ('W', (0, 1), STRAIGHT),
    ('W', (0, 1), STRAIGHT),
    ('F', (1, 1), DIAGONAL),
    ('F', (1, 1), DIAGONAL),
    ('D', (0, 2), STRAIGHT),
    ('N', (1, 2), OBLIQUE),
    ('A', (2, 2), DIAGONAL),
    ('H', (0, 3), STRAIGHT),
    ('C', (1, 3), OBLIQUE),
    ('Z', (2, 3), OBLIQUE),
    ('G', (3, 3), DIAGONAL),
];

/// A piece in Betza notation, and the same as rays.
struct Design {
    betza: String,
    rays: Vec<Ray>,
}

fn images(point: Point) -> Vec<Point> {
    let (a, b) = point;
    [(a, b), (-a, b), (a, -b), (-a, -b)].map(|(x, y)| [(x, y), (y, x)]).concat()
}

fn random_piece(random: &mut Rng) -> Design {
    let mut betza = String::new();
    let mut rays = Vec::new();
    for _ in 0..random.u8(2..=4) {
        let (atom, (a, b), directions) = *random.choice(ATOMS).unwrap();
        let direction = random.choice(directions).filter(|_| random.bool());
        let way = direction.map_or("", |one| one.0);
        let mode = random.choice(["", "", "m", "c"]).unwrap();
        let is_lame = b > 1 && random.bool();
        let sort = random
            .choice(["", "", "", "", "p", "g", "bent"])
            .filter(|&it| !is_lame && (b == 1 || it != "bent"));
        let range =
            if sort.unwrap_or("").is_empty() { random.choice([1, 1, 2, 9]).unwrap() } else { 15 };
        betza += &match sort.unwrap_or("") {
            "bent" => format!("{way}yafs{mode}{atom}1"),
            hop => format!("{way}{mode}{hop}{}{atom}{range}", if is_lame { "n" } else { "" }),
        };
        for step @ (x, y) in
            images((a, b)).into_iter().filter(|&step| direction.is_none_or(|d| d.1(step)))
        {
            // A lame leap goes straight for as long as it can.
            let crossed = (1..b).filter(|_| is_lame).map(|n| {
                let short = (n - (b - a)).max(0);
                if x.abs() > y.abs() {
                    (n * x.signum(), short * y.signum())
                } else {
                    (short * x.signum(), n * y.signum())
                }
            });
            let ray = |step, manner| Ray {
                step,
                range,
                moves: mode != "c",
                captures: mode != "m",
                crossed: crossed.clone().collect(),
                manner,
            };
            match sort {
                Some("p") => rays.push(ray(step, Manner::Cannon)),
                Some("g") => rays.push(ray(step, Manner::Grasshopper)),
                Some("bent") => rays.extend(
                    [((x + y).signum(), (y - x).signum()), ((x - y).signum(), (y + x).signum())]
                        .map(|on| ray(on, Manner::After(step))),
                ),
                _ => rays.push(ray(step, Manner::Plain)),
            }
        }
    }
    Design { betza, rays }
}

fn king() -> Design {
    let ray = |step| Ray {
        step,
        range: 1,
        moves: true,
        captures: true,
        crossed: Vec::new(),
        manner: Manner::Plain,
    };
    Design {
        betza: "K".to_owned(),
        rays: [(0, 1), (1, 1)].into_iter().flat_map(images).map(ray).collect(),
    }
}

/// In `armies`, `P` is a pawn of chess, `B` one of Berolina chess and `S` one of shatranj. `X` is a random
/// piece, and `Y` one that promotes. With any but `P` and `X`, the zone is random, and so is whether promotion
/// is a choice. Returns the longest mate.
fn compare(
    files: i8,
    ranks: i8,
    armies: [&str; 2],
    has_random_rules: bool,
    random: &mut Rng,
) -> u32 {
    let mut options = TableOptions::default();
    let kings = [(); 2]
        .map(|()| if has_random_rules && random.bool() { random_piece(random) } else { king() });
    let promotions = [random_piece(random)];
    let design = |letter| {
        if "PBS".contains(letter) {
            Design { betza: "P".to_owned(), rays: Vec::new() }
        } else {
            random_piece(random)
        }
    };
    let men: Vec<Design> = armies.concat().chars().map(design).collect();
    let stalemate_wins = has_random_rules && random.bool();
    let variant = &mut options.variant;
    [variant.white_king, variant.black_king] =
        kings.each_ref().map(|king| Some(king.betza.parse().unwrap()));
    variant.stalemate_wins = stalemate_wins;
    variant.promotions = vec![promotions[0].betza.parse().unwrap()];
    let letters = armies.concat();
    let mut promotion = Promotion::CHESS;
    if letters.contains(['B', 'S', 'Y']) {
        promotion = Promotion {
            is_berolina: letters.contains('B'),
            has_double_step: !letters.contains('S'),
            kinds: letters.chars().zip(2..).filter(|it| it.0 == 'Y').map(|it| it.1).collect(),
            zone: random.i8(1..=ranks - 2).min(random.i8(1..=ranks)),
            is_optional: random.bool(),
        };
    }
    variant.pawn = match promotion {
        Promotion { is_berolina: true, .. } => Pawn::Berolina,
        Promotion { has_double_step: false, .. } => Pawn::Shatranj,
        _ => Pawn::Chess,
    };
    let promoting = promotion.kinds.iter().map(|&kind| &men[usize::from(kind) - 2].betza);
    variant.promoting = promoting.map(|betza| betza.parse().unwrap()).collect();
    variant.promotion_zone = promotion.zone as usize;
    variant.optional_promotion = promotion.is_optional;
    let mut names: Vec<&str> = men.iter().map(|man| &*man.betza).collect();
    names.splice(armies[0].len()..armies[0].len(), armies[1].chars().take(1).map(|_| "vs"));
    let table = versus(&format!("{files}x{ranks}"), &names.join(" "), &options);

    let letters =
        table.pieces().chain(table.defenders()).chain(table.promotions()).map(|piece| piece.0);
    let designs = kings.iter().chain(&men).chain(&promotions);
    let kinds = "KK"
        .chars()
        .chain(letters)
        .zip(designs)
        .map(|(letter, design)| Kind { letter, rays: design.rays.clone() });
    let count = 2 + men.len() as u8;
    let is_white = |kind: u8| kind == 0 || (2..2 + armies[0].len()).contains(&kind.into());
    let men = (0..count).map(|kind| Unplaced { kind, is_white: is_white(kind) }).collect();
    let ending = Ending {
        files,
        ranks,
        kinds: kinds.collect(),
        men,
        promotions: vec![count],
        stalemate_wins,
        promotion,
    };
    let solved = ending.solve();
    let placements = ending.placements().len();
    let case = format!(
        "{table:?} {:?} {:?}",
        [&kings[0].betza, &kings[1].betza, &promotions[0].betza],
        ending.promotion
    );
    for Solved { state, plies, .. } in &solved {
        if random.usize(..solved.len()) < if state.passed.is_some() { 100_000 } else { 5_000 } {
            let fen = ending.fen(state, kings[0].betza == kings[1].betza && random.bool());
            let position = options.variant.position(&fen).unwrap();
            assert_eq!(table.probe(&position).unwrap().plies(), *plies, "{case} {fen}");
            if plies.is_some() && !has_random_rules && random.usize(..500) == 0 {
                assert_eq!(
                    Material::of(&position, table.legend()).unwrap().verdict,
                    Verdict::Sufficient,
                    "{case} {fen}"
                );
            }
        }
    }
    let count = |white: bool, quiet: bool, parity: Option<u32>| {
        let fits = |Solved { state, plies, .. }: &&Solved| {
            state.white_to_move == white
                && parity.is_none_or(|it| plies.map(|plies| plies % 2) == Some(it))
                && (!quiet || ending.is_quiet(state))
        };
        solved[..placements].iter().filter(fits).count() as u64
    };
    let stats = table.stats();
    assert_eq!(
        [stats.white_legal, stats.white_lost(), stats.white_won()],
        [None, Some(0), Some(1)].map(|it| count(true, false, it)),
        "{case}"
    );
    assert_eq!(
        [stats.black_legal, stats.black_lost(), stats.black_won()],
        [None, Some(0), Some(1)].map(|it| count(false, false, it)),
        "{case}"
    );
    assert_eq!(
        [stats.quiet_legal, stats.quiet_won],
        [None, Some(1)].map(|it| count(true, true, it)),
        "{case}"
    );
    let longest = stats.longest_mate().unwrap_or(0);
    for moves in (1..=longest).filter(|&moves| stats.wins[moves as usize] > 0) {
        let start = table.won_position(Start::MateIn(moves), random.u64(..)).unwrap();
        assert_eq!(table.mating_line(&start).unwrap().len() as u32, 2 * moves - 1, "{case}");
    }
    article::compare(&table, &ending, &solved[..placements]);
    move_limit::compare(table, &ending, &solved, placements, random);
    longest
}

/// `ROUNDS=10` makes a soak of it.
fn compare_on(boards: &[Point], rounds: usize, armies: [&str; 2], has_random_rules: bool) {
    let mut random = Rng::with_seed(armies.join("v").bytes().map(u64::from).sum());
    let soak = std::env::var("ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    let boards = boards.repeat(rounds * soak);
    let mut has_long_mate = |&&(files, ranks): &&Point| {
        compare(files, ranks, armies, has_random_rules, &mut random) > 5
    };
    let missing =
        (boards.len() / 8).saturating_sub(boards.iter().filter(&mut has_long_mate).count());
    // Random pieces that mate are scarce, so a soak that met too few draws more.
    let more = boards[boards.len() / soak..].iter().filter(has_long_mate).take(missing);
    assert_eq!(more.count(), missing, "too few of the pieces can mate to prove much");
}

#[test]
fn one_piece() {
    compare_on(&[(4, 4), (5, 5), (4, 6), (6, 4), (5, 4)], 6, ["X", ""], false);
}

#[test]
fn other_kings_and_stalemate() {
    compare_on(&[(4, 4), (5, 5), (4, 6), (5, 4)], 6, ["X", ""], true);
    compare_on(&[(4, 4), (5, 5), (4, 6), (5, 4)], 3, ["P", ""], true);
}

#[test]
fn one_piece_on_more_than_64_squares() {
    compare_on(&[(13, 5), (6, 11)], 1, ["X", ""], true);
}

#[test]
fn two_pieces() {
    compare_on(&[(4, 4), (4, 4), (5, 4)], 2, ["XX", ""], false);
}

#[test]
fn a_defender() {
    compare_on(&[(4, 4), (4, 4), (4, 5)], 2, ["X", "X"], true);
    compare_on(&[(4, 4), (4, 5)], 1, ["X", "P"], true);
}

#[test]
fn pawns_with_en_passant() {
    compare_on(&[(4, 5), (4, 5), (4, 6)], 1, ["P", "P"], true);
}

#[test]
fn any_piece_promotes_in_any_zone() {
    compare_on(&[(4, 4), (5, 5), (4, 6)], 4, ["Y", ""], true);
    compare_on(&[(4, 4), (4, 4)], 1, ["Y", "Y"], true);
    compare_on(&[(4, 5)], 1, ["P", "Y"], true);
}

#[test]
fn pawns_of_other_games() {
    compare_on(&[(4, 5), (5, 6)], 2, ["S", ""], true);
    compare_on(&[(4, 5), (5, 6)], 2, ["B", ""], true);
    compare_on(&[(4, 5), (4, 5), (4, 6)], 1, ["B", "B"], true);
}

#[test]
#[ignore = "the naive solver takes a minute"]
fn five_men() {
    compare_on(&[(4, 4)], 1, ["XX", "X"], true);
}

#[test]
#[ignore = "the naive solver takes a minute and 3 GB"]
fn five_men_with_pawns() {
    compare_on(&[(4, 5)], 1, ["PP", "P"], true);
}
