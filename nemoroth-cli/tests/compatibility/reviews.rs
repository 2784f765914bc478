//! Reviews as releases wrote them: `reviewed.pgn` by 5cb762d, `reviewed-1-why.pgn` by a6c49a6, and
//! `reviewed-2.pgn` and `reviewed-3.pgn` in those versions. Each is a review of `record.pgn`.

use nemoroth_core::{NodeId, Record};
use nemoroth_search::{Engine, FactKind, Judgement, Limits, NoteError, Review, ReviewNote};

const FIRST: &str = include_str!("samples/reviewed.pgn");
const WITH_WHY: &str = include_str!("samples/reviewed-1-why.pgn");
const VERSION_2: &str = include_str!("samples/reviewed-2.pgn");
const VERSION_3: &str = include_str!("samples/reviewed-3.pgn");

fn notes(record: &Record) -> Vec<ReviewNote> {
    let nodes = (0..).map_while(|index| record.node(NodeId::from_index(index)));
    nodes.filter_map(|node| ReviewNote::of(node).unwrap()).collect()
}

/// Checks what the samples share, and returns the standings of the first three positions.
fn estimates(sample: &str, sentences: usize, lines: &[usize]) -> Vec<String> {
    let record: Record = sample.parse().unwrap();
    let review = Review::from_notes(&record).unwrap();
    let standings: Vec<_> = review.standings.iter().map(ToString::to_string).collect();
    assert_eq!(
        standings[3..10],
        [4, 3, 3, 2, 2, 1, 1].map(|moves| format!("Black wins in {moves}"))
    );
    assert_eq!(standings[10..], ["Black has won"]);
    let mistakes =
        review.mistakes.iter().map(|it| (it.ply, it.judgement, it.better[0].to_string()));
    let expected =
        [(2, Judgement::Inaccuracy, "e8d6".into()), (3, Judgement::Blunder, "d1f3".into())];
    assert_eq!(mistakes.collect::<Vec<_>>(), expected);
    assert_eq!((review.lost_after, review.why.len()), (Some(3), sentences));
    assert_eq!(notes(&record).iter().filter_map(|note| note.line).collect::<Vec<_>>(), lines);
    let points = review.turning_points.iter().map(|point| (point.ply, point.reason.clone()));
    assert_eq!(points.collect::<Vec<_>>(), [(3, None)]);
    standings[..3].to_vec()
}

#[test]
fn a_review_of_each_release_opens_whole() {
    assert_eq!(estimates(FIRST, 0, &[8, 8]), ["White 51%", "White 51%", "White 63%"]);
    assert_eq!(estimates(WITH_WHY, 3, &[8, 8, 8]), ["White 57%", "White 51%", "White 61%"]);
}

#[test]
fn version_2_says_all_that_version_1_did() {
    let said = |sample: &str| -> Vec<_> {
        let words = |it: ReviewNote| {
            (it.winner, it.mate_in, it.judgement, it.better, it.lost, it.line, it.why)
        };
        notes(&sample.parse().unwrap()).into_iter().map(words).collect()
    };
    assert_eq!(said(VERSION_2), said(WITH_WHY));
    assert_eq!(estimates(VERSION_2, 3, &[8, 8, 8]), ["White 57%", "White 51%", "White 61%"]);
    let barred =
        "It is barred from c2 and e2 by statues, and from c3, d3 and e3 by the Ghast on d4.";
    assert_eq!(Review::from_notes(&VERSION_2.parse().unwrap()).unwrap().why[1], barred);
}

#[test]
fn version_3_holds_the_reason_for_a_turning_point() {
    let review = Review::from_notes(&VERSION_3.parse().unwrap()).unwrap();
    let reason = review.turning_point_at(3).unwrap().reason.as_ref().unwrap();
    assert_eq!(review.game_after(2).algebraic_line(&reason.line), "2. Be5 Gd4+");
    assert_eq!(reason.facts[0].kind, FactKind::Trapped);
    assert_eq!(reason.facts[0].square, "d2".parse().ok());
    assert!(reason.sentences[1].contains("Human on d2"));
}

#[test]
fn the_written_form_is_that_of_version_3() {
    let mut record: Record = VERSION_3.parse().unwrap();
    Review::from_notes(&record).unwrap().annotate(&mut record).unwrap();
    let sample: Record = VERSION_3.parse().unwrap();
    let comments = |record: &Record| -> Vec<_> {
        record.main_line().map(|id| record.node(id).unwrap().comments().to_vec()).collect()
    };
    assert_eq!(comments(&record), comments(&sample));
}

#[test]
fn a_new_review_leaves_nothing_of_a_saved_one() {
    let plain = include_str!("samples/record.pgn");
    let review =
        Engine::default().review(&plain.parse::<Record>().unwrap().game(), &Limits::depth(1));
    let annotated = |sample: &str| {
        let mut record: Record = sample.parse().unwrap();
        review.annotate(&mut record).unwrap();
        record.to_string()
    };
    for sample in [FIRST, WITH_WHY, VERSION_2, VERSION_3] {
        assert_eq!(annotated(sample), annotated(plain));
    }
}

#[test]
fn a_note_that_is_not_understood_says_why() {
    let note =
        |text: &str| ReviewNote::of(text.parse::<Record>().unwrap().node(NodeId::ROOT).unwrap());
    assert_eq!(note("{[%review 4 white=0.5]} Bd3"), Err(NoteError::LaterVersion(4)));
    for command in ["[%review 2 white=1]", "[%review 2 mood=grim]", "[%review later]", "[%review]"]
    {
        assert_eq!(note(&format!("{{{command}}} Bd3")), Err(NoteError::Malformed(command.into())));
    }
}
