//! No command destroys what it was not asked to change.

use std::fs;

use crate::support::folder::Folder;

const GAME: &str = "[White \"Me\"]\n[Black \"You\"]\n\n1. Bd3 Gb6 2. Be5 Gd4 *\n";
const PLAY: &str = "play --depth 1 --seed 1";

#[test]
fn an_output_is_never_the_input() {
    let folder = Folder::with(&[("g.txt", GAME)]);
    fs::hard_link(folder.path("g.txt"), folder.path("hard.txt")).unwrap();
    let mut names = vec!["g.txt", "./g.txt", "hard.txt"];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("g.txt", folder.path("soft.txt")).unwrap();
        names.push("soft.txt");
    }
    for name in names {
        for command in ["show g.txt --output", "solve g.txt --proof"] {
            let message = folder.refusal(&format!("{command} {name}"));
            assert!(message.contains("a file that this command reads"), "{message}");
        }
    }
    let redirected = fs::File::open(folder.path("g.txt")).unwrap();
    let output = folder.command("show - -o g.txt").stdin(redirected).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(folder.read("g.txt"), GAME);
}

#[test]
#[cfg(unix)]
fn standard_output_by_name_is_added_to() {
    let folder = Folder::with(&[("log", "earlier\n")]);
    let log = fs::File::options().append(true).open(folder.path("log")).unwrap();
    assert!(folder.command("show -o /dev/stdout").stdout(log).status().unwrap().success());
    assert_eq!(folder.read("log"), format!("earlier\n{}", folder.text("show -o -", "")));
}

#[test]
#[cfg(target_os = "linux")]
fn a_log_that_the_shell_opened_is_never_replaced() {
    let folder = Folder::with(&[]);
    std::os::unix::fs::symlink("/dev/stdout", folder.path("link")).unwrap();
    let board = folder.text("show -o -", "");
    for (redirection, is_added) in [
        ("/dev/stderr 2>>log", true),
        ("/dev/fd/1 >>log", true),
        ("/dev/fd/3 3>>log", true),
        ("/proc/self/fd/3 3>>log", false),
        ("link >>log", false),
    ] {
        fs::write(folder.path("log"), "earlier\n").unwrap();
        let script = format!("exec \"$0\" show -o {redirection}");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, &crate::support::binary()]).current_dir(folder.path("."));
        assert_eq!(shell.output().unwrap().status.success(), is_added, "{redirection}");
        let added = if is_added { board.as_str() } else { "" };
        assert_eq!(folder.read("log"), format!("earlier\n{added}"), "{redirection}");
    }
}

#[test]
fn a_name_that_promises_nothing_takes_any_text() {
    let folder = Folder::with(&[]);
    for name in ["x", "x.txt", "x.tmp", "x.log", "x.out", "x.dat", "x.bin", "x.md"] {
        folder.text(&format!("show -o {name}"), "");
        assert_eq!(folder.read(name), folder.text("show -o -", ""));
    }
}

#[test]
fn a_name_that_promises_another_format_is_refused() {
    let folder = Folder::with(&[("g.pgn", GAME)]);
    for line in [
        "show g.pgn -o x.png",
        "show g.pgn --svg -o x.PNG",
        "show -o x.pgn",
        "show -o x.docx",
        "show -o x.nnue",
        "review g.pgn -o x.pdf",
        "solve g.pgn --proof x.json",
    ] {
        assert!(folder.refusal(line).contains("the name says ."), "{line}");
    }
    assert!(folder.text(PLAY, "save x.svg\n").contains("the name says .svg"));
    assert_eq!(fs::read_dir(folder.path(".")).unwrap().count(), 1);
}

#[test]
fn saving_keeps_the_players_names_and_resumes_with_the_same_side() {
    let folder = Folder::with(&[("g.pgn", "[White \"Me\"]\n[Black \"You\"]\n\n1. Bd3 Gb6 *\n")]);
    folder.text(&format!("{PLAY} g.pgn --level 2 --side black --moves Gf3"), "save\n");
    let saved = folder.read("g.pgn");
    for kept in ["[White \"Me\"]", "[Black \"You\"]", "2. Gf3"] {
        assert!(saved.contains(kept), "{saved}");
    }
    assert!(folder.text("play g.pgn", "").starts_with("You play Black against level 2."));
}

#[test]
fn saving_keeps_the_other_games_and_the_line_ends() {
    let other = GAME.replace('\n', "\r\n");
    let folder = Folder::with(&[("g.pgn", &format!("{other}\r\n1. Bf3 *\r\n\r\n{other}"))]);
    folder.text(&format!("{PLAY} g.pgn --game 2"), "Gb6\nsave\nundo\nHhh6\nsave ./g.pgn\n");
    let saved = folder.read("g.pgn");
    let middle = saved.strip_prefix(&other).unwrap().strip_suffix(&other).unwrap();
    assert!(middle.contains("1. Bf3 Hhh6 2. ") && !middle.contains("Gb6"), "{middle}");
    assert_eq!(middle.matches('\n').count(), middle.matches("\r\n").count());
}

#[test]
fn saving_from_an_earlier_place_keeps_the_later_moves_and_their_result() {
    let folder = Folder::with(&[("g.pgn", &GAME.replace('*', "0-1"))]);
    folder.text(&format!("{PLAY} g.pgn --ply 2"), "save\n");
    assert!(folder.read("g.pgn").contains("2. Be5 Gd4+ 0-1"));
    folder.text(&format!("{PLAY} g.pgn --ply 2"), "Gf3\nsave\n");
    let saved = folder.read("g.pgn");
    assert!(saved.contains("2. Gf3 (2. Be5 Gd4+ {The result here was 0-1.})"), "{saved}");
}

#[test]
fn a_file_keeps_its_encoding_or_is_left_alone() {
    let latin = b"[Event \"Caf\xe9\"]\n\n1. Bd3 *\n";
    let text = "\u{feff}[Event \"Caf\u{e9}\"]\n\n1. Bd3 *\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder = Folder::with(&[]);
    let path = folder.path("g.pgn");
    fs::write(&path, latin).unwrap();
    assert!(folder.text(&format!("{PLAY} g.pgn"), "Gb6\nsave\n").contains("--encoding"));
    assert_eq!(fs::read(&path).unwrap(), latin);
    for (bytes, first_tag) in [(&latin[..], 14), (&utf16, 30)] {
        for line in [PLAY, "review --depth 1 -o g.pgn"] {
            fs::write(&path, bytes).unwrap();
            folder.text(&format!("{line} g.pgn --encoding latin1"), "Gb6\nsave\n");
            let saved = fs::read(&path).unwrap();
            assert!(saved != bytes && saved.starts_with(&bytes[..first_tag]), "{line}: {saved:?}");
        }
    }
}

#[test]
fn a_review_of_nothing_replaces_no_file() {
    let folder = Folder::with(&[("g.pgn", GAME), ("junk.txt", "hello there")]);
    assert!(folder.refusal("review --depth 1 -o g.pgn").contains("no game is named"));
    assert!(folder.refusal("review junk.txt --depth 1 -o g.pgn").contains("not a text of games"));
    assert_eq!(folder.read("g.pgn"), GAME);
}

#[test]
fn moves_that_are_taken_back_stay_in_their_file() {
    let moves = "1. Gb3 Gb6 2. Hhh3 Hhh6 1-0";
    let folder = Folder::with(&[("g.pgn", moves)]);
    assert!(folder.text(&format!("{PLAY} g.pgn"), "undo\nsave\n").contains("--ply 2 resumes"));
    assert!(folder.read("g.pgn").contains(moves));
}

#[test]
fn a_match_adds_games_with_the_files_line_ends() {
    for end in ["\r\n", "\n", "\r"] {
        let before = GAME.replace('\n', end);
        let folder = Folder::with(&[("g.pgn", &before)]);
        folder.text("match --games 2 --opening-plies 1 --max-plies 2 --pgn g.pgn", "");
        let after = folder.read("g.pgn");
        assert!(after.starts_with(&format!("{before}{end}[Event")), "{after:?}");
        assert!(!after.replace(end, "").contains(['\r', '\n']), "{after:?}");
    }
}

#[test]
#[cfg(unix)]
fn a_match_that_runs_out_of_room_leaves_no_half_game() {
    let folder = Folder::with(&[("g.pgn", GAME)]);
    let script = "ulimit -f 2; exec \"$0\" match --opening-plies 2 --max-plies 3 --pgn g.pgn";
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script, &crate::support::binary()]).current_dir(folder.path("."));
    let output = shell.output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("cannot write g.pgn"));
    let text = folder.read("g.pgn");
    let games = text.strip_prefix(GAME).unwrap();
    assert!(games.ends_with(" *\n"), "{text}");
    assert_eq!(games.matches("[Event ").count(), games.matches(" *\n").count());
}

#[test]
fn a_file_that_is_no_game_gets_the_command_that_reads_it() {
    let folder = Folder::with(&[("g.pgn", GAME)]);
    folder.text("book add a.book g.pgn", "");
    folder.text("solve --moves Bd3 Gb6 Be5 --quick --graph --proof a.proof", "");
    folder.text("endgame stats R --board 4x4 --save a.table", "");
    let network = include_bytes!("../../../nemoroth-search/src/network/built-in.nnue");
    fs::write(folder.path("a.nnue"), network).unwrap();
    for (file, advice) in [
        ("a.book", "book list a.book"),
        ("a.proof", "solve --check a.proof"),
        ("a.table", "endgame stats --table a.table"),
        ("a.nnue", "analyse --network a.nnue"),
    ] {
        for command in [
            "play --book {}",
            "solve {}",
            "review {}",
            "move {} Bd3",
            "match --openings {}",
            "book add b.book {}",
        ] {
            let message = folder.refusal(&command.replace("{}", file));
            assert!(message.contains(&format!("`nemoroth {advice}`")), "{command}: {message}");
            assert_eq!(message.lines().count(), 1, "{message}");
        }
        let limit = if advice.starts_with("analyse") { " --depth 1" } else { "" };
        folder.text(&format!("{advice}{limit}"), "");
    }
}
