//! The commands in comments, and the values that a node reads from them.

use std::time::Duration;

use nemoroth_core::{Arrow, ArrowColor, CommentPart, Eval, Node, NodeId, Record};

fn node(comments: &[&str]) -> Node {
    let mut node = Node::default();
    node.set_comments(comments);
    node
}

#[test]
fn the_scanner_finds_only_whole_commands() {
    let found = |comment| -> Vec<_> {
        let commands = CommentPart::scan(comment).filter_map(CommentPart::command);
        commands.map(|command| (command.name(), command.value())).collect()
    };
    assert_eq!(found("é[%a  b c ]é[%d_1]"), [("a", "b c"), ("d_1", "")]);
    assert_eq!(found("[%open [%clk 1] ] [% x] [%] [%a-b c] [%a b\n\nc] [%last"), [("clk", "1")]);
}

#[test]
fn a_non_breaking_space_in_a_command_is_a_space() {
    let node = node(&["5\u{a0}km [%clk\u{a0}4:59] [%review\u{a0}2\u{a0} lost]"]);
    assert_eq!(node.clock(), Some(Duration::from_secs(299)));
    assert_eq!(node.text(), "5\u{a0}km");
    assert_eq!(node.commands().last().unwrap().value(), "2 lost");
}

#[test]
fn the_last_number_of_a_clock_is_its_seconds() {
    for (time, ms) in
        [("1:04:59.25", 3_899_250), ("4:59", 299_000), ("59.9", 59_900), ("0:90:00", 5_400_000)]
    {
        let node = node(&[&format!("[%clk {time}]")]);
        assert_eq!(node.clock(), Some(Duration::from_millis(ms)), "{time}");
        assert_eq!(node.text(), "");
    }
}

#[test]
fn what_is_not_understood_is_text_and_outlasts_the_setters() {
    let times = ["", "-1", "1e3", "inf", "1:2:3:4", "1.5:00", "9999999999999999999:00:00"];
    let others = [
        "[%eval NaN]",
        "[%eval 99999999999]",
        "[%eval #]",
        "[%cal Xa1b2]",
        "[%csl Gé]",
        "[%todo look]",
    ];
    for comment in
        times.map(|time| format!("[%clk {time}]")).into_iter().chain(others.map(String::from))
    {
        let mut node = node(&[&comment]);
        assert_eq!((node.clock(), node.eval(), node.arrows()), (None, None, vec![]), "{comment}");
        node.set_clock(None);
        node.set_eval(None, None);
        node.set_arrows(&[]);
        assert_eq!(node.text(), comment);
    }
}

#[test]
fn a_setter_replaces_every_value_of_its_kind_and_nothing_else() {
    let mut node = node(&[
        "One [%clk 0:01:00] two [%eval +.3,12]",
        "[%clk 0:02:00]",
        "a\n[%csl Rd4] [%cal Ge1d3, Bd8b6]\nb",
    ]);
    assert_eq!(node.text(), "One two\na\nb");
    assert_eq!(node.clock(), Some(Duration::from_secs(120)));
    assert_eq!((node.eval(), node.eval_depth()), (Some(Eval::Centipawns(30)), Some(12)));
    let mut arrows = node.arrows();
    let d4 = "d4".parse().unwrap();
    assert_eq!(arrows[0], Arrow { tail: d4, head: d4, color: ArrowColor::Red });

    arrows.reverse();
    node.set_arrows(&arrows);
    node.set_clock(Some(Duration::from_millis(3_600_050)));
    node.set_eval(Some(Eval::Mate(-3)), Some(7));
    let commands = ["[%csl Rd4]", "[%cal Bd8b6,Ge1d3]", "[%clk 1:00:00.05]", "[%eval #-3,7]"];
    assert_eq!(node.comments(), [&["One two", "a\nb"][..], &commands].concat());
    node.set_text("");
    assert_eq!(node.comments(), commands);
    node.set_clock(Some(Duration::from_secs(600)));
    assert_eq!(node.comments().last().unwrap(), "[%clk 0:10:00]");
}

#[test]
fn no_line_is_wrapped_inside_a_command_or_begins_with_one() {
    let commands = "[%clk 0:05:00] [%long command of several words]";
    for words in 0..40 {
        let comment = format!("{}{commands} end", "so ".repeat(words));
        let mut record = Record::default();
        record.node_mut(NodeId::ROOT).unwrap().add_comment(&comment);
        let pgn = record.to_string();
        assert!(pgn.contains(commands) && !pgn.contains("\n[%"), "{pgn}");
        assert_eq!(
            pgn.parse::<Record>().unwrap().node(NodeId::ROOT).unwrap().comments(),
            [comment]
        );
    }
}
