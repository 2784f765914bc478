//! Comments, signs and null moves, and what is left of them when a record is written again.

use nemoroth_core::{NodeId, Record, RecordFault};

fn read(text: &str) -> Record {
    text.parse().unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

/// The moves as they are written, without the result. Writing them again must change nothing.
fn rewritten(text: &str) -> String {
    let pgn = read(text).to_string();
    assert_eq!(read(&pgn).to_string(), pgn);
    pgn.split_once("\n\n").unwrap().1.strip_suffix("*\n").unwrap().trim_end().to_owned()
}

#[test]
fn what_the_moves_do_not_imply_is_kept() {
    for (text, kept, warnings) in [
        ("1. Bd3:c2,e2,Gb6", "1. Bd3 {Gb6}", 1),
        ("1. Bd3=pHc2,Gb6,Be5", "1. Bd3 {Gb6} {Be5}", 2),
        ("1. Bd3: e6", "1. Bd3 {e6}", 1),
        ("1. Bd3= e6", "1. Bd3 {e6}", 1),
        ("1. Bd3+e6", "1. Bd3 {e6}", 1),
        ("1. Bd3:wow,pHc3 Gb6", "1. Bd3 {wow} {pHc3} 1... Gb6", 0),
        ("1. Bd3 Gb6\n2026", "1. Bd3 Gb6 {2026}", 1),
        ("1. Bd3 Gb6\n\n👍", "1. Bd3 Gb6 {👍}", 0),
        ("1. Bd3= Gb6", "1. Bd3 $10 Gb6", 0),
        ("1. BD3:C2,E2 Gb6 2. Be5=pHd7,pHf7 Gd4=pGd4++d2", "1. Bd3 Gb6 2. Be5 Gd4+", 0),
        ("1. Lxb2=Hb2", "1. Lxb2", 0),
    ] {
        assert_eq!(rewritten(text), kept, "{text:?}");
        assert_eq!(read(text).warnings().len(), warnings, "{text:?}");
    }
}

#[test]
fn paragraphs_and_lines_are_kept() {
    let text = "1. Bd3 {Plans:\n\n- a Ghast to b3\n- a scream} 1... Gb6";
    for line_end in ["\n", "\r\n", "\r"] {
        assert_eq!(rewritten(&text.replace('\n', line_end)), text);
    }
    assert_eq!(rewritten("Hi,\n\n\nour game.\nAnn\n\n1. Bd3"), "{Hi,\n\nour game.\nAnn} 1. Bd3");
    assert_eq!(rewritten("[Round \"1\"]\n1. Bd3 ; one\n;\n; two\n*"), "1. Bd3 {one\n\ntwo}");
    let unplayable = rewritten("1. Bd3 (1. Bd4 {one\n\ntwo})");
    assert_eq!(unplayable, "1. Bd3 ; (1. Bd4 {one\n;\n; two})");
}

#[test]
fn wrapping_is_no_part_of_a_comment() {
    let comments = |text: &str| read(text).node(NodeId::ROOT).unwrap().comments().to_vec();
    let full = ["word"; 14].join(" ");
    assert_eq!(comments(&format!("{{{full}\nmore}} Bd3")), [format!("{full} more")]);
    assert_eq!(comments(&format!("{{{full}\n- item}} Bd3")), [format!("{full}\n- item")]);
    assert_eq!(comments(&format!("{{{full} {full}\nmore}} Bd3")), [format!("{full} {full}\nmore")]);
    assert_eq!(comments("{[%clk\n0:05:00]\nmore} Bd3"), ["[%clk 0:05:00]\nmore"]);
}

#[test]
fn any_lines_read_back_as_they_were() {
    let long = "x".repeat(70);
    let bits =
        [" ", " ", " ", " ", " word", " other words", "\n", "-", "[", "%", "[%", "]", "{", &long];
    let mut rng = fastrand::Rng::with_seed(22);
    for round in 0..3000 {
        let mut record = Record::default();
        let root = record.node_mut(NodeId::ROOT).unwrap();
        for _ in 0..2 {
            let text: String = (0..rng.usize(..80)).map(|_| rng.choice(bits).unwrap()).collect();
            root.add_comment(&(text + if round % 5 == 0 { "}" } else { "" }));
        }
        let comments = root.comments().to_vec();
        let copy = read(&record.to_string());
        assert_eq!(copy.node(NodeId::ROOT).unwrap().comments(), comments, "{record}");
    }
}

#[test]
fn a_glyph_that_opens_a_variation_belongs_to_its_first_move() {
    for (opening, nag) in [
        ("$142 1... ", 142),
        ("1... $142 ", 142),
        ("⌓1...", 142),
        ("1... ⌓", 142),
        (">= ", 142),
        ("≤1... ", 143),
        ("=1... ", 144),
        ("RR 1... ", 145),
        ("Δ ", 140),
        ("!? ", 5),
    ] {
        let written = rewritten(&format!("1. Bd3 Gb6 ({opening}Bd6) 2. Gf3"));
        assert_eq!(written, format!("1. Bd3 Gb6 (1... Bd6 ${nag}) 2. Gf3"));
    }
    assert_eq!(rewritten("1. Bd3 ($142) Gb6"), "1. Bd3 {$142} 1... Gb6");
    assert_eq!(rewritten("1. Bd3 ($142 1. Bd4)"), "1. Bd3 {$142} {(1. Bd4)}");
}

#[test]
fn signs_become_glyphs_or_comments() {
    #[rustfmt::skip]
    let signs = [
        ("N", "$146"), ("TN", "$146"), ("!N", "$1 $146"), ("□", "$7"), ("‼", "$3"), ("∞", "$13"),
        ("±", "$16"), ("+−", "$18"), ("-+", "$19"), ("=+", "$15"), ("N±", "$146 $16"),
        ("→", "{→}"), ("⩲↑", "$14 {↑}"), ("=∞", "{=∞}"), ("⨀", "{⨀}"), ("D", "{D}"), ("[#]", "{[#]}"),
    ];
    for (sign, written) in signs {
        for gap in ["", " ", "\n"] {
            for text in ["1. Bd3 Gb6@ 2. Gf3", "1. Bd3 Gb6@\n2. Gf3", "1. Bd3 Gb6@{} Gf3"] {
                let text = text.replace('@', &format!("{gap}{sign}"));
                assert_eq!(rewritten(&text), format!("1. Bd3 Gb6 {written} 2. Gf3"), "{text:?}");
            }
        }
    }
    assert_eq!(rewritten("1. Bd3:c2,e2N Gb6"), "1. Bd3 $146 Gb6");
    assert_eq!(rewritten("1. Bd3\n\nN Smith wrote this"), "1. Bd3 {N Smith wrote this}");
}

#[test]
fn a_null_move_is_named() {
    for null in ["0000", "--", "Z0", "@@@@", "<>", "null", "Pass"] {
        for gap in [" ", "\n"] {
            let text = format!("1. Haa3 Haa6 (1...{gap}{null} 2. Gb3) *");
            assert_eq!(rewritten(&text), format!("1. Haa3 Haa6 {{(1... {null} 2. Gb3)}}"));
            let record = read(&text);
            let [warning] = record.warnings() else { panic!("{text}") };
            assert!(matches!(warning.fault(), RecordFault::NullMove(_)), "{warning}");

            let error = format!("1. Bd3{gap}{null} 2. Gf3").parse::<Record>().unwrap_err();
            assert!(error.to_string().contains(&format!("move 1... {null} is a null move")));
        }
    }
}
