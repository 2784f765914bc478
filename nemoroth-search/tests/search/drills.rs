//! Drilling a repertoire.

use std::collections::HashSet;

use fastrand::Rng;
use nemoroth_core::{Color, Game, NodeId, Record};
use nemoroth_search::drill::{Drill, DrillError, Progress, Repertoire, Reply, Step, Verdict};

fn read(text: &str, side: Color) -> Repertoire {
    Repertoire::new(Record::read_all(text), Some(side)).unwrap()
}

fn lines(text: &str, side: Color) -> Vec<String> {
    let repertoire = read(text, side);
    let games = (0..repertoire.line_count()).map(|number| repertoire.line(number).unwrap());
    games.map(|game| Game::new(*game.start()).algebraic_line(game.moves())).collect()
}

fn play(drill: &mut Drill, text: &str) -> Reply {
    drill.play(drill.game().parse_move(text).unwrap()).unwrap()
}

fn names(steps: &[Step]) -> Vec<&str> {
    steps.iter().map(|step| step.name.as_str()).collect()
}

/// Plays the next line, each move after asking a copy of the drill for a hint, and returns it.
fn rehearse(repertoire: &Repertoire, progress: &mut Progress, slips: bool) -> Option<Game> {
    let mut spare = progress.clone();
    let mut drill = Drill::next_line(repertoire, progress)?;
    if slips {
        drill.hint();
    }
    while !drill.is_over() {
        let wanted = Drill::resume(repertoire, &mut spare, drill.game(), false).unwrap().hint();
        assert_eq!(drill.play(wanted.last().unwrap().mv).unwrap().verdict, Verdict::Right);
    }
    Some(drill.game().clone())
}

#[test]
fn own_mistakes_are_not_asked_for_but_the_other_sides_are_played() {
    let text = "1. Bd3 Gb6 (1... Bd6) 2. Gf3 (2. Be5?? {Trapped.} Gd4) (2. Gb3?!) *";
    assert_eq!(lines(text, Color::White), ["1. Bd3 Gb6 2. Gf3", "1. Bd3 Gb6 2. Gb3"]);
    assert_eq!(lines(text, Color::Black), ["1. Bd3 Gb6 2. Be5 Gd4+", "1. Bd3 Bd6"]);
    let warned = format!("1. Bd3 Gb6 2. Be5! *\n\n{text}");
    assert_eq!(lines(&warned, Color::White), lines(text, Color::White));
    let punished = |side| Repertoire::new(Record::read_all("1. Bd3? Gb6 2. Gf3 *"), side);
    assert!(matches!(punished(Some(Color::White)), Err(DrillError::NothingToAsk(Color::White))));
    assert_eq!(punished(None).unwrap().side(), Color::Black);
}

#[test]
fn leaving_shows_what_the_repertoire_has_with_the_comments_of_every_game() {
    let repertoire = read(
        "{Ours.} 1. Bd3 {Bold. [%clk 0:01:00]} *\n\n1. Bd3! {Best.} ({Or} 1. Gb3) *",
        Color::White,
    );
    let mut progress = Progress::new(0);
    let mut drill = Drill::next_line(&repertoire, &mut progress).unwrap();
    let reply = play(&mut drill, "Haa3");
    assert_eq!(reply.text, "1. Haa3 leaves your repertoire.");
    assert_eq!(names(&reply.expected), ["1. Bd3!", "1. Gb3"]);
    assert_eq!(reply.expected[0].comments, ["Bold.", "Best."]);
    assert_eq!(reply.expected[1].comments, ["Or"]);
    assert!(drill.has_slipped() && drill.game().moves().is_empty());
}

#[test]
fn any_own_move_is_right_until_its_lines_are_known() {
    let repertoire = read("1. Bd3 (1. Gb3) *", Color::White);
    let mut progress = Progress::new(0);
    play(&mut Drill::next_line(&repertoire, &mut progress).unwrap(), "Gb3");
    let mut drill = Drill::next_line(&repertoire, &mut progress).unwrap();
    assert_eq!(play(&mut drill, "Gb3").verdict, Verdict::Another);
    assert_eq!(play(&mut drill, "Bd3").verdict, Verdict::Right);
    assert!(Drill::next_line(&repertoire, &mut progress).is_none());
}

#[test]
fn a_transposition_goes_on_with_the_line_that_it_joins() {
    let text = "1. Haa3 Haa6 (1... Hhh6 2. Hhh3 Haa6) 2. Hhh3 Hhh6 3. Gf3 *";
    let repertoire = read(text, Color::White);
    let mut progress = Progress::new(0);
    let played: Vec<_> =
        std::iter::from_fn(|| rehearse(&repertoire, &mut progress, false)).collect();
    assert_eq!(played.len(), 2);
    assert!(played.iter().all(|game| game.moves().len() == 5));

    let text = "1. Haa3 (1. Hhh3 Haa6 2. Gf3) Haa6 2. Hhh3 *";
    let repertoire = read(text, Color::White);
    let mut progress = Progress::new(0);
    let mut drill = Drill::next_line(&repertoire, &mut progress).unwrap();
    play(&mut drill, "Hhh3");
    assert_eq!(play(&mut drill, "Haa3").verdict, Verdict::Another);
    assert!(!drill.has_slipped());
}

#[test]
fn a_review_changes_no_line() {
    let reviewed = "1. Bd3 $2 {[%review 2 white=0.3 judgement=mistake better=Gb3 nag=2]} \
                    (1. Gb3 Gb6 {[%review 2 white=0.5 line=2]}) 1... Gb6 2. Gf3 *";
    assert_eq!(lines(reviewed, Color::White), ["1. Bd3 Gb6 2. Gf3"]);
    assert_eq!(lines(reviewed, Color::Black), ["1. Bd3 Gb6"]);
    let repertoire = read(reviewed, Color::White);
    let mut progress = Progress::new(0);
    let reply = play(&mut Drill::next_line(&repertoire, &mut progress).unwrap(), "Gb3");
    assert!(reply.text.contains("a review's suggestion"), "{}", reply.text);
    assert_eq!(reply.expected[0].comments, ["A review marks this move ?, and prefers Gb3."]);
}

#[test]
fn games_from_other_positions_are_drilled_and_bad_ones_reported() {
    let text =
        "1. Bd4 *\n\n[FEN \"7h/8/8/8/8/8/8/H7 b - 9\"]\n\n{Run.} 9... Hh7 10. Ha2 *\n\n1. Bd3 *";
    assert_eq!(lines(text, Color::White), ["9... Hh7 10. Ha2", "1. Bd3"]);
    let repertoire = Repertoire::new(Record::read_all(text), None).unwrap();
    assert_eq!((repertoire.side(), repertoire.warnings().len()), (Color::Black, 1));
    assert_eq!(
        Drill::next_line(&repertoire, &mut Progress::new(0)).unwrap().introduction(),
        "Run."
    );
}

#[test]
fn a_missed_line_comes_back_after_two_others_and_outlasts_an_edit() {
    let text = "1. Haa3 (1. Hhh3 Gb6) (1. Bd3 Gb6) (1. Gb3 Gb6) (1. Gf3 Gb6) Gb6 *";
    let repertoire = read(text, Color::Black);
    let mut progress = Progress::new(3);
    let missed = rehearse(&repertoire, &mut progress, true).unwrap();
    let rest: Vec<_> = std::iter::from_fn(|| rehearse(&repertoire, &mut progress, false)).collect();
    assert_eq!(rest.len(), 5);
    assert_eq!(rest.iter().position(|game| *game == missed), Some(2));

    let edited = read(&format!("1. Bf3 Gf6 *\n\n{text}"), Color::Black);
    assert_eq!((progress.tally(&edited).lines, progress.tally(&edited).known), (6, 5));
    progress.restart(&edited);
    assert_eq!(progress.tally(&repertoire).known, 0);
}

/// Few moves are possible here, so random lines transpose and run in circles.
#[test]
fn every_move_of_a_tangled_repertoire_is_asked_for_and_each_line_only_once() {
    for seed in 0..40 {
        let mut random = Rng::with_seed(seed);
        let start = crate::support::game(crate::support::CAGES[seed as usize % 4], "");
        let side = Color::ALL[usize::from(random.bool())];
        let mut record = Record::from_game(&start);
        let mut written = HashSet::new();
        let own_moves = |game: &Game| {
            let plies = game.positions().iter().copied().zip(game.moves().to_vec());
            plies.filter(|(position, _)| position.turn() == side).collect::<Vec<_>>()
        };
        for _ in 0..12 {
            let mut game = start.clone();
            for _ in 0..random.usize(2..12) {
                let Some(mv) = random.choice(game.legal_moves()) else { break };
                game.play(mv).unwrap();
            }
            record.add_line(NodeId::ROOT, game.moves()).unwrap();
            written.extend(own_moves(&game));
        }
        let repertoire = Repertoire::new([Ok(record)], Some(side)).unwrap();
        let mut progress = Progress::new(seed as u32);
        let mut asked = HashSet::new();
        for _ in 0..repertoire.line_count() {
            asked.extend(own_moves(&rehearse(&repertoire, &mut progress, false).unwrap()));
        }
        assert_eq!(asked, written, "seed {seed}");
        assert!(Drill::next_line(&repertoire, &mut progress).is_none(), "seed {seed}");
    }
}
