//! Reviews, and what they write into records.

use nemoroth_core::{Color, Eval, Game, NodeId, Record};
use nemoroth_search::{Engine, Judgement, Level, Limits, Options, Review, Score, Stop};

const FOOLS_MATE: &str = "1. Bd3 Gb6 2. Be5 Gd4";

fn review(game: &Game) -> Review {
    Engine::default().review(game, &Limits::nodes(30_000))
}

fn annotated(text: &str) -> String {
    let mut record: Record = text.parse().unwrap();
    review(&record.game()).annotate(&mut record).unwrap();
    record.to_string()
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The fool's mate, played out until Black has won.
fn finished() -> Game {
    let mut game = FOOLS_MATE.parse::<Record>().unwrap().game();
    let mut engine = Engine::default();
    while let Some(best) = engine.analyse(&game, &Limits::depth(10)).best {
        game.play(best).unwrap();
    }
    game
}

#[test]
fn the_proof_reaches_back_to_the_losing_move() {
    let game = finished();
    let review = review(&game);
    assert_eq!(review.standings.len(), game.moves().len() + 1);
    assert_eq!(review.lost_after, Some(3));
    assert_eq!(review.standings[2].proved_winner(), None);
    let mates: Vec<_> = review.standings[3..].iter().filter_map(|one| one.mate_in()).collect();
    assert_eq!(mates, [4, 3, 3, 2, 2, 1, 1, 0]);
    assert!(review.standings[3..].iter().all(|one| one.white_chance() == 0.0));
    assert!(review.mistakes.iter().all(|mistake| mistake.ply <= 3));
    assert_ne!(review.mistake_at(3).unwrap().better[0], game.moves()[2]);
}

#[test]
fn a_win_let_slip_is_judged_and_the_game_is_not_lost() {
    let game = "1. Bd3 Gb6 2. Be5 Gd8".parse::<Record>().unwrap().game();
    let review = review(&game);
    assert_eq!(review.standings[3].proved_winner(), Some(Color::Black));
    assert_eq!(review.lost_after, None);
    let expected = Judgement::of(review.standings[4].white_chance()).map(|it| (it, "b6d4".into()));
    let found = review.mistake_at(4).map(|it| (it.judgement, it.better[0].to_string()));
    assert_eq!(found, expected);
}

#[test]
fn a_game_that_is_over_at_its_start_has_one_standing() {
    let review = review(&Game::new(*finished().position()));
    assert_eq!(review.standings[0].to_string(), "Black has won");
    assert_eq!((review.standings.len(), review.lost_after), (1, Some(0)));
}

#[test]
fn the_engines_settings_and_history_change_nothing() {
    let mut options = Options::default();
    options.level = Level::new(1).unwrap();
    options.lines = 3;
    options.threads = 3;
    options.hash_mb = 1;
    let mut engine = Engine::new(options.clone()).unwrap();
    let game = finished();
    engine.analyse(&Game::default(), &Limits::depth(4));
    assert_eq!(engine.review(&game, &Limits::nodes(30_000)), review(&game));
    assert_eq!(engine.options(), &options);
}

#[test]
fn progress_counts_positions_and_a_stop_gives_no_review() {
    let stop = Stop::default();
    let mut seen = Vec::new();
    let review = Engine::default().review_with(&finished(), &Limits::depth(2), &stop, |so_far| {
        seen.push((so_far.done, so_far.total));
        if so_far.done == 2 {
            stop.request();
        }
    });
    assert_eq!((review, seen), (None, vec![(0, 11), (1, 11), (2, 11)]));
}

#[test]
fn annotating_keeps_the_users_notes_and_never_piles_up() {
    let text = "[Mood \"grim\"]\n\n{Before.} 1. Bd3 {[%eval 0.3] Mine.} (1. Ab1 $5 {Loud.}) Gb6 \
                2. Be5 $1 Gd8 (2... Gd4 {Missed.}) *";
    let once = annotated(text);
    let flat = one_line(&once);
    for own in ["[Mood \"grim\"]", "{Before.}", "{[%eval 0.3] Mine.}", "(1. Ab1 $5 {Loud.})"] {
        assert!(flat.contains(own), "{own} in {flat}");
    }
    assert!(flat.contains("2. Be5 $1 {[%review 3 winner=black mate_in=4 "), "{flat}");
    assert!(flat.contains(" better=Gd4+ turning ") && flat.contains("Gd8 $4 "), "{flat}");
    assert!(flat.contains("]} (2... Gd4+ {Missed.})"), "{flat}");
    assert_eq!(annotated(&once), once);
}

#[test]
fn an_earlier_review_goes_except_where_the_user_built_on_it() {
    let stale = "1. Bd3 $4 $14 {Hm. [%review White 1%, blunder $4, better is Ab1] Really?} \
                 (1. Ab1 Ab8 {[%review White 99% after these 2 plies]}) \
                 (1. Bf3 {Mine.} Gb6 {[%review White 99% after these 2 plies]}) *";
    let mut record: Record = stale.parse().unwrap();
    let mut review = review(&record.game());
    review.mistakes.clear();
    review.annotate(&mut record).unwrap();
    let flat = one_line(&record.to_string());
    assert!(flat.contains("1. Bd3 $14 {Hm. Really?} {[%review 3 white=0."), "{flat}");
    assert!(flat.ends_with("]} (1. Bf3 {Mine.}) *"), "{flat}");
    assert!(review.annotate(&mut Record::default()).is_err());
}

#[test]
fn each_position_gets_one_eval_from_whites_side() {
    let flat = one_line(&annotated("1. Bd3 {[%eval 9.99]} Gb6 2. Be5 Gd4"));
    assert_eq!(flat.matches("[%eval ").count(), 5, "{flat}");
    assert!(
        flat.contains("{[%eval 9.99]}") && flat.contains(" lost nag=4 eval=#-4]} {[%eval #-4]}"),
        "{flat}"
    );
    assert!(flat.contains("{[%review 3 winner=black mate_in=3 eval=#-3]} {[%eval #-3]}"), "{flat}");
    let over = one_line(&annotated(&Record::from_game(&finished()).to_string()));
    assert!(over.ends_with("{[%review 3 winner=black mate_in=0]} 0-1"), "{over}");

    let mut record: Record = "1. Bd3".parse().unwrap();
    let mut review = review(&record.game());
    review.standings[0].score = Score::Centipawns(25);
    review.standings[1].score = Score::Centipawns(150);
    review.annotate(&mut record).unwrap();
    let flat = one_line(&record.to_string());
    assert!(flat.contains("[%eval 0.25]} 1. Bd3") && flat.contains("[%eval -1.50]}"), "{flat}");
}

#[test]
fn a_line_of_one_ply_is_replaced() {
    let mut record: Record = FOOLS_MATE.parse().unwrap();
    let mut review = review(&record.game());
    review.mistakes.iter_mut().for_each(|mistake| mistake.better.truncate(1));
    review.annotate(&mut record).unwrap();
    let flat = one_line(&record.to_string());
    assert!(flat.contains(" line=1]})"), "{flat}");
    review.mistakes.clear();
    review.annotate(&mut record).unwrap();
    assert!(!record.to_string().contains('('), "{record}");
}

#[test]
fn the_paragraphs_of_a_comment_outlast_each_review() {
    let comment = "{Plans:\n\n- a Ghast to b3\n- a scream}";
    let once = annotated(&format!("1. Bd3 {comment} Gb6"));
    assert!(annotated(&once).contains(comment), "{once}");
}

#[test]
fn an_eval_that_the_user_has_changed_outlasts_the_next_review() {
    let mut record: Record = "1. Bd3".parse().unwrap();
    let review = review(&record.game());
    review.annotate(&mut record).unwrap();
    record.node_mut(NodeId::ROOT).unwrap().set_eval(Some(Eval::Mate(9)), None);
    review.annotate(&mut record).unwrap();
    assert_eq!(record.node(NodeId::ROOT).unwrap().eval(), Some(Eval::Mate(9)));
}

#[test]
fn a_note_that_is_not_understood_outlasts_a_review() {
    let once = annotated("1. Bd3 {[%review this with coach]} Gb6 {[%review 4 white=0.5]} *");
    assert!(once.contains("[%review this with coach]"), "{once}");
    assert!(once.contains("[%review 4 white=0.5]"), "{once}");
    assert_eq!(annotated(&once), once);
}
