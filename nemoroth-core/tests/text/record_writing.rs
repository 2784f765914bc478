//! Editing records, and writing them without loss.

use nemoroth_core::{Color, EditError, NodeId, Position, Record, Rules};

fn movetext(record: &Record) -> String {
    record.to_string().split_once("\n\n").unwrap().1.trim_end().to_owned()
}

#[test]
fn an_annotated_game_is_written_as_it_was_read() {
    let text = r#"[Event "Café \"Nemoroth\" \\ 1"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "Ann"]
[Black "?"]
[Result "0-1"]
[Variant "Nemoroth"]
[Mood "grim"]
[Mood "grimmer"]

{Before} 1. Bd3 $5 $14 {one} {two} ({Louder:} 1. Ab1 Ag8 (1... Gb6)) (1. Lxb2)
{Then} 1... Gb6 ; a } brace
2. Be5 $2 Gd4+ 0-1
"#;
    assert_eq!(text.parse::<Record>().unwrap().to_string(), text);
}

#[test]
fn marks_become_glyphs() {
    let record: Record = "1. Bd3!? += Gb6 ?! 2. Be5?? Gd4+!! -+".parse().unwrap();
    assert_eq!(movetext(&record), "1. Bd3 $5 $14 Gb6 $6 2. Be5 $4 Gd4+ $3 $19 *");
}

#[test]
fn tags_stay_text_and_keep_the_standard_order() {
    let mut record = Record::default();
    record.set_tag("white", "a\"]\n[Black \"b").unwrap();
    record.set_tag("Event", "e").unwrap();
    record.set_tag("my tag]", "x").unwrap();
    record.set_tag("Variant", "Chess").unwrap_err();
    record.set_winner(Some(Color::White));
    let copy: Record = record.to_string().parse().unwrap();
    let expected = [
        ("Event", "e"),
        ("Site", "?"),
        ("Date", "????.??.??"),
        ("Round", "?"),
        ("White", "a\"] [Black \"b"),
        ("Black", "?"),
        ("Result", "1-0"),
        ("Variant", "Nemoroth"),
        ("my_tag_", "x"),
    ];
    assert_eq!(copy.tags().collect::<Vec<_>>(), expected);
}

#[test]
fn a_tag_that_contradicts_the_start_is_refused() {
    let fen = "8/7h/8/8/8/8/8/4B3 w - 1";
    let mut record: Record = format!("{fen}\n1. Bd3").parse().unwrap();
    let before = record.to_string();
    for (name, value) in [
        ("variant", "Chess"),
        ("Variant", "nemoroth-strict-flight"),
        ("SetUp", "0"),
        ("FEN", "nonsense"),
        ("FEN", &Position::default().to_string()),
        ("fen", &format!("{fen} strict-flight")),
    ] {
        assert!(matches!(record.set_tag(name, value), Err(EditError::ProtectedTag(_))), "{value}");
    }
    for (name, value) in record.clone().tags() {
        record.set_tag(name, value).unwrap();
    }
    assert_eq!(record.to_string(), before);
    record.set_tag("Variant", "The Game of Nemoroth").unwrap();
    assert_eq!(record.tag("Variant"), Some("The Game of Nemoroth"));
}

#[test]
fn written_pgn_follows_the_standard() {
    let text =
        "%\u{1b}[2J\n[Black \"b\"] [Time-Control \"5\"] [Année \"1\"] [Result \"½–½\"] 1. Bd3";
    let expected = "% [2J\n[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n\
        [White \"?\"]\n[Black \"b\"]\n[Result \"1/2-1/2\"]\n[Time_Control \"5\"]\n[AnnU00E9e \"1\"]\n\
        [Variant \"Nemoroth\"]\n\n1. Bd3 1/2-1/2\n";
    assert_eq!(text.parse::<Record>().unwrap().to_string(), expected);

    let forfeited = "1. Bd3 0-0".parse::<Record>().unwrap().to_string();
    assert!(forfeited.contains("[Result \"0-0\"]") && forfeited.ends_with("1. Bd3 *\n"));
    assert_eq!(forfeited.parse::<Record>().unwrap().to_string(), forfeited);
}

#[test]
fn lines_are_added_promoted_and_removed() {
    let mut record: Record = "1. Bd3 Gb6".parse().unwrap();
    let other = "1. Bd3 Ag8 2. Ab1".parse::<Record>().unwrap().game();
    let end = record.add_line(NodeId::ROOT, other.moves()).unwrap();
    assert_eq!(movetext(&record), "1. Bd3 Gb6 (1... Ag8 2. Ab1) *");
    assert_eq!(record.game_at(end).unwrap().moves(), other.moves());

    let [bd3, _, ab1] = other.moves().try_into().unwrap();
    assert!(matches!(record.add_line(NodeId::ROOT, &[ab1, bd3]), Err(EditError::Illegal(_))));

    let branch = record.node(end).unwrap().parent().unwrap();
    record.promote(branch).unwrap();
    assert_eq!(movetext(&record), "1. Bd3 Ag8 (1... Gb6) 2. Ab1 *");
    record.remove(branch).unwrap();
    assert_eq!(movetext(&record), "1. Bd3 Gb6 *");
    assert!(matches!(record.add_line(end, &[]), Err(EditError::NoSuchMove)));
    assert!(record.remove(NodeId::ROOT).is_err());
}

fn awkward_text(rng: &mut fastrand::Rng) -> String {
    #[rustfmt::skip]
    const BITS: [&str; 30] = [
        " ", " ", " ", "\n", "\r\n", "{", "}", "(", ")", "[Event \"x\"]", "\"", "\\", "]", "”]", ";",
        "%", "1. ", "Bd3", "1-0", "*", "$", "é", "\u{a0}", "(p)", ":", "=", "+", ",", "…",
        ": 8/8/8/8/8/8/8/8 w",
    ];
    (0..rng.usize(..12)).map(|_| BITS[rng.usize(..BITS.len())]).collect()
}

fn random_record(rng: &mut fastrand::Rng) -> Record {
    let rules = if rng.bool() { Rules::STANDARD } else { rng.choice(Rules::all()).unwrap() };
    let mut record =
        Record::from_game(&nemoroth_core::Game::new(Position::default().with_rules(rules)));
    record.set_tag("Event", awkward_text(rng)).unwrap();
    record.set_tag(&awkward_text(rng), awkward_text(rng)).unwrap();
    record.set_winner([None, Some(Color::White), Some(Color::Black)][rng.usize(..3)]);
    let mut ids = vec![NodeId::ROOT];
    let mut last = NodeId::ROOT;
    for _ in 0..rng.usize(..120) {
        if rng.u8(..12) == 0 {
            last = ids[rng.usize(..ids.len())];
        }
        let node = record.node_mut(last).unwrap();
        match rng.u8(..10) {
            0 | 1 => node.add_comment(&awkward_text(rng)),
            2 => node.add_nag(rng.u8(..)),
            _ => {}
        }
        let legal = record.game_at(last).unwrap().legal_moves();
        if let Some(&mv) = rng.choice(legal.iter()) {
            last = record.add_line(last, &[mv]).unwrap();
            ids.push(last);
        }
    }
    record
}

fn assert_same(original: &Record, copy: &Record) {
    assert_eq!(original.to_string(), copy.to_string());
    assert_eq!(original.tag("Event"), copy.tag("Event"));
    assert_eq!((original.start(), original.winner()), (copy.start(), copy.winner()));
    let mut pairs = vec![(NodeId::ROOT, NodeId::ROOT)];
    while let Some((a, b)) = pairs.pop() {
        let a = original.node(a).unwrap();
        let b = copy.node(b).unwrap();
        assert_eq!(
            (a.played(), a.comments(), a.nags(), a.children().len()),
            (b.played(), b.comments(), b.nags(), b.children().len()),
            "{original}"
        );
        pairs.extend(a.children().iter().copied().zip(b.children().iter().copied()));
    }
}

#[test]
fn random_records_survive_a_file() {
    let mut rng = fastrand::Rng::with_seed(2002);
    let records: Vec<_> = (0..300).map(|_| random_record(&mut rng)).collect();
    let file: String = records.iter().map(|record| format!("{record}\n")).collect();
    let mut copies = Record::read_all(&file);
    for record in &records {
        assert_same(record, &copies.next().unwrap().unwrap_or_else(|e| panic!("{e}\n{record}")));
    }
    assert!(copies.next().is_none());
}

#[test]
fn damaged_text_is_refused_with_a_place_or_read_as_something_writable() {
    let mut rng = fastrand::Rng::with_seed(8);
    let sample =
        "Title\n[Event \"e\"]\n\n1. Bd3:c2,e2 {é} (1. Ab1 $3) Gb6 ; note\n2. Be5? Gd4(p)++d2 0-1\n";
    for _ in 0..20_000 {
        let mut chars: Vec<char> = sample.chars().collect();
        let at = rng.usize(..chars.len());
        let end = chars.len().min(at + rng.usize(..6));
        let damage: Vec<char> = awkward_text(&mut rng).chars().take(rng.usize(..8)).collect();
        chars.splice(at..end, damage);
        let text: String = chars.into_iter().collect();
        for game in Record::read_all(&text) {
            match game {
                Ok(record) => {
                    let written = record.to_string();
                    assert_eq!(
                        written.parse::<Record>().expect(&text).to_string(),
                        written,
                        "{text}"
                    );
                }
                Err(error) => assert!(error.line() <= text.split(['\r', '\n']).count(), "{text}"),
            }
        }
    }
}

#[test]
fn lines_added_in_any_order_keep_their_own_history() {
    let mut record: Record = "Gb3 Gb6 Gd1 Gd8 Gb3 Gb6 Gd1".parse().unwrap();
    let path = record.main_line().collect::<Vec<_>>();
    let moves = record.game().moves().to_vec();
    let back = &moves[3..4];
    for _ in 0..2 {
        assert_eq!(record.add_line(path[2], back).unwrap(), path[3]);
        assert_eq!(record.add_line(path[5], &moves[6..]).unwrap(), path[6]);
        assert_eq!(record.add_line(path[0], &moves[1..3]).unwrap(), path[2]);
        assert!(record.add_line(path[6], back).is_err());
    }
    let twice = [&moves[..], back].concat();
    assert!(Record::default().game().algebraic_line(&twice).ends_with("3. Gb3 Gb6 4. Gd1"));
    assert_eq!(record.game_at(path[3]).unwrap().algebraic_line(&twice[4..]), "3. Gb3 Gb6 4. Gd1");
}

#[test]
fn a_fen_that_is_given_twice_is_written_once() {
    let text = "[FEN \"8/7h/8/8/8/8/8/4B3 w\"]\n8/7h/8/8/8/8/8/4B3 w\nBd3";
    let pgn = text.parse::<Record>().unwrap().to_string();
    assert_eq!(pgn.matches("[FEN ").count(), 1);
    assert_eq!(pgn.parse::<Record>().unwrap().to_string(), pgn);
}
