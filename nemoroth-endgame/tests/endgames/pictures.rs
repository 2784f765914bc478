//! Pieces' pictures, and clicks on them.

use nemoroth_endgame::{Click, Mode, Picture, Piece, SpecialKind, Symmetry, Tool};

use crate::assert_refused;

fn piece(text: &str) -> Piece {
    text.parse().unwrap()
}

#[test]
fn a_picture_as_text_has_the_grid_its_key_and_remarks() {
    let lines = [
        "   . . . * . . .   C = mRcpR; forward is up",
        "   . . . * . . .   * moves or captures",
        "   . . . o . . .   o only moves",
        "   * * o C o * *   slides straight to the edge",
        "   . . . o . . .   cpR must hop over one man",
        "   . . . * . . .",
        "   . . . * . . .",
    ];
    assert_eq!(piece("cannon").picture().to_text('C'), lines.join("\n") + "\n");
}

#[test]
fn the_grid_grows_to_show_every_leap() {
    assert_eq!(Picture::default().radius, 3);
    assert_eq!(piece("nightrider").picture().radius, 3);
    let flamingo = piece("flamingo").picture();
    assert_eq!(flamingo.radius, 6);
    assert_eq!(flamingo.mode_at((-1, 6)), Some(Mode::Both));
}

#[test]
fn a_move_and_a_capture_alike_are_one_ray() {
    let picture = piece("fR2fWgB").picture();
    assert_eq!(picture.rays[0].squares, [(0, 1), (0, 2)]);
    assert_eq!(picture.rays[0].range, Some(2));
    assert_eq!(picture.rays[0].mode, Mode::Both);
    assert_eq!(picture.rays.len(), 9);
    assert!(picture.rays[1..].iter().all(|ray| ray.special == Some(SpecialKind::Hop)));
}

#[test]
fn clicks_draw_shorten_and_erase() {
    let after = |click: Click, before: &str| click.apply(Some(&piece(before))).unwrap();
    let mut slide = Click::new((0, 3), Tool::Slide);
    assert_eq!(after(slide, "B"), Some(piece("Q")));
    assert_eq!(after(slide, "R"), None);
    slide.range = Some(2);
    slide.mode = Mode::Capture;
    assert_eq!(after(slide, "R"), Some(piece("mRcR2")));

    let mut leap = Click::new((1, 1), Tool::Leap);
    assert_eq!(after(leap, "B"), Some(piece("B")));
    leap.symmetry = Symmetry::Mirror;
    assert_eq!(after(leap, "W"), Some(piece("gold")));

    assert_eq!(after(Click::new((2, 2), Tool::Erase), "NBgQ"), Some(piece("N")));
}

#[test]
fn a_click_off_the_grid_or_with_no_range_is_refused() {
    for square in [(0, 0), (4, 0), (i8::MIN, i8::MAX)] {
        assert_refused(Click::new(square, Tool::Leap).apply(None), "1 to 3 steps");
    }
    let mut slide = Click::new((0, 1), Tool::Slide);
    slide.range = Some(0);
    assert_refused(slide.apply(None), "at least 1");
}
