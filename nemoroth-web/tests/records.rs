//! What the command line keeps of a record, the API keeps too.

use nemoroth_core::{Game, Record};
use nemoroth_search::Stop;
use nemoroth_web::Api;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

const HEADERS: &[&str] = &[
    "% made by a program",
    r#"[White "Zoë \"Z\" \\"]"#,
    r#"[white "Ann"]"#,
    r#"[Annotator "One"]"#,
    r#"[Annotator "Two"]"#,
    r#"[annotator ""]"#,
    r#"[Été-1 " spaced  out "]"#,
    r#"[Variant "nemoroth"]"#,
    r#"[Variant "?"]"#,
    r#"[SetUp "0"]"#,
    r#"[FEN ""]"#,
    r#"[Result "?"]"#,
    r#"[Result "White resigns"]"#,
    r#"[Result "½-½"]"#,
];
const COMMENTS: &[&str] = &[
    "",
    "",
    "{Plain.}",
    "{One.} {Two.}",
    "{A paragraph.\n\nAnother,\n- with a list}",
    "{[%clk 0:05:00] [%word of mine]}",
    "; a } brace\n",
];
const GLYPHS: &[&str] = &["", "", "$2", "$19 $1", "$255"];
const RESULTS: &[&str] = &["", "*", "1-0", "0-1", "1/2-1/2", "0-0"];
/// The second leaves the main line one move from a mate, and the third has it.
const OPENINGS: &[&str] =
    &["", "Bd3 Gb6 Be5 Gd4 Bf4 Ag8 Bg3 Lxb7 Ha3", "Bd3 Gb6 Be5 Gd4 Bf4 Ag8 Bg3 Lxb7 Ha3 La6"];

/// A move, chosen among so few that siblings often share one, with its notes and variations.
#[derive(Clone, Debug)]
struct Turn {
    choice: usize,
    notes: [&'static str; 3],
    variations: Vec<Vec<Turn>>,
}

fn line(depth: u32) -> BoxedStrategy<Vec<Turn>> {
    let variations =
        if depth == 0 { Just(Vec::new()).boxed() } else { vec(line(depth - 1), 0..3).boxed() };
    let notes = [select(COMMENTS), select(GLYPHS), select(COMMENTS)];
    let turn = (0..2_usize, notes, variations);
    vec(turn.prop_map(|(choice, notes, variations)| Turn { choice, notes, variations }), 1..4)
        .boxed()
}

fn movetext(mut game: Game, line: &[Turn]) -> String {
    let mut text = String::new();
    for Turn { choice, notes: [before, glyphs, after], variations } in line {
        let Some(&mv) = game.legal_moves().get(*choice) else { break };
        text += &format!("{before} {} {glyphs} {after} ", game.algebraic(mv));
        for variation in variations {
            text += &format!("({}) ", movetext(game.clone(), variation));
        }
        game.play(mv).unwrap();
    }
    text
}

fn pgn() -> impl Strategy<Value = String> {
    let parts = (vec(select(HEADERS), 0..6), select(OPENINGS), line(2), select(RESULTS));
    parts.prop_map(|(header, opening, line, result)| {
        let mut game = Game::default();
        opening.split_whitespace().for_each(|text| _ = game.play_text(text).unwrap());
        format!("{}\n\n{opening} {}{result}", header.join("\n"), movetext(game, &line))
    })
}

fn answer(name: &str, request: &Value) -> Result<Value, String> {
    let text = Api::default().call(name, request.to_string().as_bytes(), &Stop::default(), drop);
    Ok(serde_json::from_str(&text.map_err(|error| error.to_string())?).unwrap())
}

fn tree_of(text: &str) -> Value {
    answer("read", &json!({ "text": text })).unwrap()["record"].take()
}

proptest! {
    #[test]
    fn a_record_comes_back_whole(text in pgn()) {
        let record = text.parse::<Record>();
        prop_assume!(record.is_ok());
        let tree = tree_of(&text);
        let written = answer("write", &tree).unwrap();
        prop_assert_eq!(written["pgn"].as_str().unwrap(), record.unwrap().to_string());
        prop_assert_eq!(&written["record"], &tree);
    }
}

#[test]
fn a_review_keeps_a_twin_out_of_the_game_and_under_its_number() {
    let mut tree = tree_of("1. Bd3 Gb6 2. Be5 Gd4 {Resigned.} (2... Gd4 3. Bf4 Ag8) 0-1");
    assert_eq!(tree["nodes"][5]["twin"], 1);
    tree["nodes"][4]["twin"] = json!(7);
    tree["depth"] = json!(1);
    tree["variations"] = json!(true);
    let reviewed = answer("review", &tree).unwrap();
    assert_eq!(reviewed["plies"].as_array().unwrap().len(), 5);
    let nodes = reviewed["record"]["nodes"].as_array().unwrap();
    let twins: Vec<_> = nodes.iter().filter_map(|node| node["twin"].as_u64()).collect();
    assert_eq!(twins, [7, 1]);
}

#[test]
fn twins_with_one_number_and_a_result_that_is_none_are_refused() {
    let nodes = json!([{}, { "move": "Bd3" }, { "move": "Bd3", "twin": 0 }]);
    assert!(answer("write", &json!({ "nodes": nodes })).unwrap_err().contains("differ in `twin`"));
    let refusal = answer("write", &json!({ "declared_result": "won" })).unwrap_err();
    assert!(refusal.contains("must be a result"));
}
