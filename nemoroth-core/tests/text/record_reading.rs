//! Records as people publish, save and mistype them.

use nemoroth_core::{Color, Game, NodeId, Position, Record, RecordFault, Rules};

const FOOLS_MATE: &str = "e1d3 d8b6 d3e5 b6d4";

fn moves(record: &Record) -> String {
    let moves: Vec<_> = record.game().moves().iter().map(ToString::to_string).collect();
    moves.join(" ")
}

fn read(text: &str) -> Record {
    text.parse().unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

fn error(text: &str) -> String {
    text.parse::<Record>().map(|record| moves(&record)).expect_err(text).to_string()
}

/// The moves of each game, or the place of its error.
fn games(text: &str) -> Vec<String> {
    let describe = |game: Result<Record, nemoroth_core::RecordError>| match game {
        Ok(record) => moves(&record),
        Err(error) => format!("{}:{}", error.line(), error.column()),
    };
    Record::read_all(text).map(describe).collect()
}

#[test]
fn listed_cases() {
    let cases: Vec<serde_json::Value> =
        serde_json::from_str(include_str!("../data/records.json")).unwrap();
    assert!(!cases.is_empty());
    for case in cases {
        let text = case["text"].as_str().unwrap();
        if let Some(word) = case["error"].as_str() {
            assert!(error(text).contains(word), "{text}: {}", error(text));
        } else {
            assert_eq!(
                serde_json::json!(moves(&read(text)).split(' ').collect::<Vec<_>>()),
                case["moves"]
            );
        }
    }
}

#[test]
fn the_same_game_however_it_is_saved() {
    for text in [
        "\u{feff}1. Bd3 Gb6\r\n2. Be5 Gd4\r\n",
        "1. Bd3 Gb6\r2. Be5 Gd4\r",
        "1.Bd3 1...Gb6 2.Be5 2…Gd4+ 0–1",
        "1. Bd3\n\n1. ... Gb6\n\n2. Be5\n\n2. … Gd4",
        "1.\u{a0}Bd3\u{a0}Gb6\t2.\nBe5\nGd4",
        "1) Bd3, Gb6\n2) Be5, Gd4",
        "1 Be1–d3 Gd8–b6\n2 Bd3–e5 Gb6–d4",
        "1. Bd3:c2,\ne2 Gb6 2. Be5: d7 , f7 ? Gd4\n(p) !",
        "1. Bd3 = pHc2, pHe2\n; Gb6 2. Be5=pHd7,pHf7? ;\nGd4=pGd4 ++d2 !\n0-1.",
        "1. BD3:C2,E2 GB6 2. BE5:D7,F7 ? GD4(P) !",
        "Betza's fool's mate (2002)\n=========\n\n1. Bd3 Gb6 2. Be5 Gd4",
        "Partie amicale, Besançon\n25.12.2026\n2026-12-25\nBd3 Gb6 Be5 Gd4",
        "25. Dezember 2026\nRound 2\n1. Bd3 Gb6 2. Be5 Gd4",
        "Subject: [Nemoroth] why 2. Be5 loses\n\nHi,\n\n> 1. Bd3 Gb6\n> 2. Be5 Gd4\n\nThanks,\nZoë",
        "Here is my game: 1. Bd3 Gb6 2. Be5 Gd4 0-1 White resigns",
        "Re: 1. Bd3\n\n1. Bd3 Gb6 2. Be5 Gd4",
        "# My game\n```\n1. Bd3 Gb6 2. Be5 Gd4\n```\n",
        "% exported\nA title\n[variant \"NEMOROTH\"] [ EVENT \"the \"big\" one\" ]\n1. Bd3 Gb6 2. Be5 Gd4",
        "[Event “curly”]\n\n[Site \"wrapped\nline\"]\n\n1. Bd3 {over\n\ntwo lines} Gb6 2. Be5 Gd4 *",
        "1. bd3 gb6 2. be5 gd4",
        "\u{200e}1. B\u{ad}d3 Gb6 2.\u{2060} Be5\u{202f}Gd4\u{202c}",
        "1. Be1-\nd3 Gb6 2. Be5 Gb6‐\r\n> d4",
        "> 1. Bd3:c2,\n> e2 Gb6 2. Be5 =\n> pHd7,\n> pHf7 ; Gd4",
        "1. Bd3 Gb6 2. Be5 Gd4\n--\nAnn\nRoom B2\n(555) 123-4567",
        "1. Bd3 Gb6 2. Be5 Gd4 White resigns",
        "1. Bd3 Gb6\n2. Be5 Gd4\n3. Resigns\nResult: 0-1",
        "#3\n2026\n2002 Cup\n10:30\n12/25/26\n1. Bd3 Gb6 2. Be5 Gd4",
        "| | White | Black |\n|---|---|---|\n| 1 | Bd3 | Gb6 |\n| 2 | Be5 | Gd4 |",
        "* Bd3 Gb6\n* Be5 Gd4",
        "- 1. Bd3 Gb6\n• 2. Be5 Gd4",
        "\"1. Bd3 Gb6\" `2. Be5 Gd4`",
        "1. Bd3 Gb6 2. Be5 Gd4*",
        "1. Bd3 Gb6 2. Be5 Gd4 0-0",
        "1;Bd3;Gb6\n2;Be5;Gd4",
        "**1. Bd3 Gb6** **2. Be5 Gd4**",
        "[Event “curly” ] \n1. Bd3 Gb6 2. Be5 Gd4",
    ] {
        assert_eq!(moves(&read(text)), FOOLS_MATE, "{text:?}");
    }
}

#[test]
fn a_mistyped_move_is_never_taken_for_a_title() {
    for (text, place) in [
        ("Bd9\nBd3 Gb6", "1:1"),
        ("Bd\nBd3 Gb6", "1:1"),
        ("Xd3 Gb6\nBd3 Gb6", "1:1"),
        ("Title\n1. Bdd Gbb\n2. Bd3 Gb6", "2:4"),
        ("1. Basilisk Ghast\n2. Bd3 Gb6", "2:1"),
        ("1. Bd3 Gb6\n2. Bee", "2:4"),
        ("1. Bd3 Gb6\n2. Basilisk forward", "2:4"),
        ("1. Bd3\nGhast", "2:1"),
        ("1. Bd3\n\nGhast to b6", "3:1"),
        ("\u{feff}{é} 1. Bd3\r\n{é} Gb7", "2:5"),
    ] {
        assert_eq!(games(text), [place], "{text:?}");
    }
}

#[test]
fn errors_name_their_cause() {
    for (text, cause) in [
        ("", "no game found"),
        ("Just a note", "no game found"),
        ("1. Bd3 Gb6 2. Be5 Gd4 3. Hhh3", "line 1, column 26: move 3. Hhh3: "),
        ("1. Bd3\n2. Bb4", "move 1... Bb4 is numbered `2.`, so a move may be missing"),
        ("1... Gb6", "move 1. Gb6 is numbered `1...`"),
        ("1. Bd3\n2. Gb6\n3. Be6", "move 2. Be6: "),
        (
            "[FEN \"7h/8/8/8/8/8/1H6/2B5 w\"] 1. bb3",
            "Bb3 or Hb3, since b is both a file and a piece",
        ),
        ("1.\u{fffd}Bd3", "wrong encoding"),
        ("1\0.\0 \0B\0d\x003\0", "wrong encoding"),
        ("1. Bd4 {\u{fffd}}", "Bd4 is illegal"),
        ("{\\rtf1 1. Bd3}", "not a text of games"),
        ("<!DOCTYPE html>\n<p>A game</p>", "not a text of games"),
        ("\u{fffd}PNG\r\n\u{1a}\n\0\0\0\rIHDR", "not a text of games"),
        ("???", "not a text of games"),
        ("$5", "not a text of games"),
        ("1-0", "not a text of games"),
        ("[Variant \"nemoroth-quick\"] 1. Bd3", "in the Variant tag"),
        ("1. Gb3 Gb6    3. Hff3 Hff6\n2. Hhh3 Hhh6    4. Hee3 Hee6", "2 comes after move 3"),
        ("[FEN \"4k3/8/8/8/8/8/8/4K2R w K - 0 1\"] 1. O-O", "orthodox chess"),
        ("[Variant \"Crazyhouse\"] 1. e4", "a game of Crazyhouse"),
        ("[FEN \"8/8 w\"] *", "starting position is wrong"),
        ("[Result \"1-0\"] 1. Bd3 0-1", "`0-1` contradicts the earlier `1-0`"),
        ("1. Bd3 {oops Gb6", "column 8: this comment is never closed"),
        ("1. Bd3 (1. Ab1 Gb6", "column 8: this variation is never closed"),
        ("1. Bd3 ) Gb6", "`)` is not a move"),
        ("1. Bd3 $256", "`$256` is not a move"),
        ("(1. Ab1) 1. Bd3", "must follow a move"),
        ("14. Bd3", "begin at number 14"),
        ("1. Bd3 * 1. Ab1 *", "second game"),
    ] {
        assert!(error(text).contains(cause), "{text:?}: {}", error(text));
    }
}

#[test]
fn chess_is_named_however_it_is_written() {
    for text in [
        "1. e4 e5 2. Nf3",
        "1. E4 E5 2. NF3",
        "1. nf3 d5",
        "1. ♘f3 d5",
        "1. P-K4 P-K4",
        "1. e4 e5 2. Sf3 Sc6 3. Lb5",
        "1. g3 d5 2. Bg2",
        "e2e4 e7e5",
        "e2e3 e7e6 g1f3",
        "[Event \"Blitz\"]\n\n1. d4 {[%clk 0:03:00]} 1... Nf6 1-0",
        "[Variant \"Standard\"] 1. e4",
    ] {
        assert!(error(text).contains("orthodox chess"), "{text:?}: {}", error(text));
    }
    for text in ["1. e4 Gb6", "1. bd3 gb6 2. nd3", "[Variant \"Nemoroth\"] 1. e4"] {
        assert!(!error(text).contains("orthodox"), "{text:?}: {}", error(text));
    }
}

#[test]
fn quoting_stays_out_of_wrapped_tags_and_comments() {
    let clean = read("[Site \"far off\"]\n1. Bd3 {a > b, over\n\ntwo lines} *").to_string();
    let quoted =
        "> [Site \"far\r\n> off\"]\r\n>\r\n> > 1. Bd3 {a > b, over\r\n> >\r\n> > two lines} *";
    assert_eq!(read(quoted).to_string(), clean);
    assert!(read("1. Bd3 {a\n> b}").to_string().contains("{a\n> b}"));
}

#[test]
fn escape_lines_stay_with_their_own_game() {
    let text = "%one\n1. Bd3\n%two\nGb6 *\n\n%three\n[Round \"2\"]\n1. Ab1 *\n%four";
    let written: Vec<_> = Record::read_all(text).map(|game| game.unwrap().to_string()).collect();
    assert!(written[0].starts_with("%one\n%two\n[") && written[1].starts_with("%three\n%four\n["));
    assert!(Record::sources(text)[1].starts_with("%three"));
    assert_eq!(read(&written[0]).to_string(), written[0]);
}

#[test]
fn games_are_told_apart_with_or_without_tags_and_results() {
    for text in [
        "1. Bd3 Gb6 0-1 1. Ab1 *",
        "1. Bd3 Gb6\n1. Ab1",
        "Bd3 Gb6\n*  \nAb1",
        "1. Bd3 Gb6\n--\n1. Ab1",
        "Game 1\n1. Bd3 Gb6\nGame 2\n1. Ab1",
        "[Event \"a\"]\n1. Bd3 Gb6\n\u{feff}[Event \"b\"]\n1. Ab1",
        "Bd3 Gb6 1-0 {on time}\n\nThe return match\nAb1",
    ] {
        assert_eq!(games(text), ["e1d3 d8b6", "b1b1"], "{text:?}");
    }
    assert_eq!(games("[Event \"a\"]\n\n[Event \"b\"]\n\n1. Ab1"), ["", "b1b1"]);
    assert!(games(" \n").is_empty());
}

#[test]
fn reading_goes_on_after_a_bad_game() {
    for bad in ["Bd4 Gb6 0-1", "Bd4", "{oops Bd3", "} Bd3", "(Bd3"] {
        let text = format!("[Event \"a\"]\n1. {bad}\n\n[Event \"b\"]\n1. Ab1 {{fine}} *\n\n1. Zz9");
        assert_eq!(games(&text), ["2:4", "b1b1", "7:4"], "{bad}");
    }
}

#[test]
fn titles_stay_with_their_own_game() {
    let text = "First game\n1. Bd3 1-0 on time\n\nSecond game\n1. Ab1";
    let records: Vec<_> = Record::read_all(text).map(Result::unwrap).collect();
    assert!(records[0].to_string().ends_with("{First game} 1. Bd3 {on time} 1-0\n"));
    assert_eq!(records[1].node(NodeId::ROOT).unwrap().comments(), ["Second game"]);
}

#[test]
fn the_start_comes_from_a_tag_a_line_or_the_given_rules() {
    let position = *read("1. Bd3").game().position();
    for header in
        [format!("[fen \"{position}\"]"), format!("FEN: {position}"), position.to_string()]
    {
        let record = read(&format!("{header}\n1... Gb6"));
        assert_eq!((*record.start(), moves(&record).as_str()), (position, "d8b6"));
    }
    let strict =
        Record::read_all_with_rules("1. Bd3", Rules::STRICT_FLIGHT).next().unwrap().unwrap();
    assert_eq!(
        *read(&strict.to_string()).start(),
        Position::default().with_rules(Rules::STRICT_FLIGHT)
    );
}

#[test]
fn results_come_from_the_tag_or_the_marker() {
    assert_eq!(read("[result \"0-1\"] 1. Bd3").winner(), Some(Color::Black));
    assert_eq!(read("[Result \"*\"] 1. Bd3 1-0").tag("result"), Some("1-0"));
    assert_eq!(read("1. Bd3 ½-½").tag("Result"), Some("1/2-1/2"));
    assert_eq!(read("1. Bd3 (1. Ab1 0-1) Gb6").winner(), None);
}

#[test]
fn the_repetition_ban_follows_each_line() {
    let twice = "Gb3 Gb6 Gd1 Gd8 Gb3 Gb6 Gd1";
    let mut game = Game::default();
    let banned = format!("{twice} Gd8").split(' ').position(|mv| game.play_text(mv).is_err());
    assert_eq!(banned, Some(7));
    let record = read(&format!("{twice} Ab8 (Gd8)"));
    let error = &record.warnings()[0];
    assert!(matches!(error.fault(), RecordFault::Move { label, .. } if label == "4... Gd8"));
}

#[test]
fn an_unplayable_variation_is_kept_as_a_comment_with_a_warning() {
    let record = read("1. Bd3 (1. Ab1 Zz9 (Ag8) Bd3) Gb6 2. Be5 (2. Bc5 {safer?}) Gd4");
    assert_eq!(moves(&record), FOOLS_MATE);
    let columns: Vec<_> = record.warnings().iter().map(|warning| warning.column()).collect();
    assert_eq!(columns, [16, 46]);
    let written = record.to_string();
    assert!(written.contains("(1. Ab1 {(1... Zz9 (Ag8) Bd3)})"), "{written}");
    assert!(written.contains("(2. Bc5 {safer?})"), "{written}");
}

#[test]
fn many_games_and_many_errors_keep_their_places() {
    let games = games(&"1. Bd3 Gb6 *\n1. Bd4 *\n".repeat(20_000));
    assert_eq!(games.len(), 40_000);
    assert_eq!(games[39_998..], ["e1d3 d8b6", "40000:4"]);
}

#[test]
fn a_fen_from_a_web_address_is_read() {
    let fen = "4(phphphph)3/5z1A/8/8/8/5b2/8/3a4 w a1:3,a2:4 7 strict-flight";
    let as_the_pages_have_it = fen.replace(' ', "+").replace('(', "%28").replace(')', "%29");
    let escaped =
        fen.replace(' ', "%20").replace('/', "%2F").replace(':', "%3a").replace(',', "%2C");
    for form in [fen.replace(' ', "_"), as_the_pages_have_it, escaped] {
        for text in [format!("{form}\n7. Ag6"), format!("[FEN \"{form}\"]\n7. Ag6")] {
            let record: Record = text.parse().unwrap();
            assert_eq!(record.tag("FEN"), Some(fen), "{text}");
        }
        let linked: Record = format!("http://localhost/#fen={form}\n1. Bd3").parse().unwrap();
        assert_eq!(linked.warnings().len(), 1, "{form}");
    }
}
