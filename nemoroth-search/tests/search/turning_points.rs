//! A review's turning points, and other tries at them.

use std::sync::LazyLock;

use nemoroth_core::{Color, Game, Record};
use nemoroth_search::{Engine, Judgement, Limits, Options, Retry, RetryError, Review, Score, Stop};

/// A game of level 2, in which the lead changes hands again and again.
const WILD: &str = "1. Hgh3 Bd6 2. Hde3 Hb6 3. Bd3 Lxf7 4. Lxb1 Hc5 5. H3g3 Ag6 6. Lxf2 Ag4 \
    7. Haa3 Hgh6 8. Lxb2 Ag6 9. Hgh3 He6 10. Lg2 Ag6 11. Ag3 Lf8 12. Wg1 Lg8 13. Lxh2 Lg7 \
    14. Lb3 Gf6 15. Wa2 Af7 16. Lxg3 Af7+ 17. Lxh3 Lxh8+ 18. Lg2 Lxb8# 0-1";
const NODES: u64 = 1000;

static REVIEW: LazyLock<Review> =
    LazyLock::new(|| Engine::default().review(&game(WILD), &Limits::nodes(NODES)));

fn game(text: &str) -> Game {
    text.parse::<Record>().unwrap().game()
}

#[test]
fn each_side_has_at_most_three_and_each_is_explained() {
    let review = &*REVIEW;
    assert!(review.mistakes.len() > review.turning_points.len());
    assert!(review.turning_points.is_sorted_by_key(|point| point.ply));
    for color in Color::ALL {
        let own = review.turning_points.iter().filter(|point| point.color == color);
        assert!((1..=3).contains(&own.count()));
    }
    for point in &review.turning_points {
        let mistake = review.mistake_at(point.ply).unwrap();
        let reason = point.reason.as_ref().unwrap();
        assert_eq!(reason.line[0], review.game.moves()[point.ply - 1]);
        assert_eq!((reason.best, reason.judgement), (mistake.better[0], Some(mistake.judgement)));
        assert!(!point.refutation().is_empty());
        let mut place = review.game_after(point.ply);
        assert_eq!(place.position().turn(), !point.color);
        point.refutation().iter().for_each(|&mv| place.play(mv).unwrap());
    }
    let grave = review.mistakes.iter().filter(|it| it.judgement >= Judgement::Mistake);
    let losers_last = grave.map(|mistake| mistake.ply).rfind(|ply| ply % 2 == 1).unwrap();
    assert!(
        review.turning_points.iter().any(|it| it.color == Color::White && it.ply >= losers_last)
    );
}

#[test]
fn threads_and_the_size_of_the_table_change_nothing() {
    let mut options = Options::default();
    options.threads = 3;
    options.hash_mb = 1;
    let review = Engine::new(options).unwrap().review(&game(WILD), &Limits::nodes(NODES));
    assert_eq!(review, *REVIEW);
}

#[test]
fn a_saved_review_keeps_them_whole_and_only_they_add_variations() {
    let mut record: Record = WILD.parse().unwrap();
    REVIEW.annotate(&mut record).unwrap();
    assert_eq!(record.game(), REVIEW.game);
    let text = record.to_string();
    assert!(text.matches(" line=").count() <= 2 * REVIEW.turning_points.len(), "{text}");
    let saved = Review::from_notes(&text.parse().unwrap()).unwrap();
    let said = |review: &Review| -> Vec<_> {
        let points = review.turning_points.iter().map(|it| (it.ply, it.reason.clone().unwrap()));
        points.map(|(ply, it)| (ply, it.line, it.alternative, it.facts, it.sentences)).collect()
    };
    assert_eq!(said(&saved), said(&REVIEW));
    REVIEW.annotate(&mut record).unwrap();
    assert_eq!(record.to_string(), text);
}

#[test]
fn a_refutation_is_a_variation_and_never_lengthens_the_game() {
    for (text, variations) in [("1. Bd3 Gb6 2. Be5", 0), ("1. Bd3 Gb6 2. Be5 Gd8", 1)] {
        let mut record: Record = text.parse().unwrap();
        let mut review = Engine::default().review(&record.game(), &Limits::nodes(20_000));
        review.turning_points.retain(|point| point.ply == 3);
        review.annotate(&mut record).unwrap();
        assert_eq!(record.game(), game(text));
        let written = record.to_string().replace('\n', " ");
        assert_eq!(written.matches("(2... Gd4+").count(), variations, "{written}");
    }
}

#[test]
fn notes_that_do_not_fit_the_game_give_no_reason() {
    let start = "{[%review 3 white=0.5 judgement=blunder better=Gb3 turning]}";
    let note = "[%review 3 white=0.1 judgement=blunder better=Gb3 turning refutation=Gb6]";
    for (more, has_reason) in [("", true), ("[%review 3 fact=trapped ply=9]", false)] {
        let text = format!("{start} 1. Ab1 {{{note} [%review 3 reason=Bad.] {more}}}");
        let review = Review::from_notes(&text.parse().unwrap()).unwrap();
        assert_eq!(review.turning_points.len(), 1);
        assert_eq!(review.turning_point_at(1).unwrap().reason.is_some(), has_reason);
    }
}

#[test]
fn a_try_is_right_if_it_is_as_good_and_is_refuted_without_the_solution_if_not() {
    let limits = Limits::nodes(5000);
    let mut engine = Engine::default();
    let review = engine.review(&game("1. Bd3 Gb6 2. Be5"), &limits);
    let before = review.game_after(2);
    let better = review.mistake_at(3).unwrap().better[0];
    let retry = |review: &Review, ply, mv| engine.retry(review, ply, mv, &limits, &Stop::default());
    assert_eq!(retry(&review, 3, review.game.moves()[2]), Ok(Retry::Played));
    assert_eq!(retry(&review, 0, better), Err(RetryError::NoMistake(0)));
    assert!(matches!(retry(&review, 3, review.game.moves()[1]), Err(RetryError::Illegal(_))));

    let idle = before.parse_move("Haa3").unwrap();
    let mut demanding = review.clone();
    demanding.standings[2].score = Score::Mate(9);
    let Ok(Retry::Wrong(reason)) = retry(&demanding, 3, idle) else { panic!("accepted") };
    assert!(reason.line[0] == idle && reason.line.len() > 1);
    let words = reason.sentences.join(" ");
    assert!(!words.contains("instead") && !reason.sentences[0].contains(&before.algebraic(better)));
    let mut lenient = review.clone();
    lenient.standings[2].score = Score::Centipawns(-600);
    assert_eq!(retry(&lenient, 3, idle), Ok(Retry::Right));
}
