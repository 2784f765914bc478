//! White's chance through a game, as columns of blocks.

use nemoroth_core::Color;
use nemoroth_search::Review;

const ROWS: usize = 8;
const WIDTH: usize = 72;
const WIDEST_PLY: usize = 4;
const BLOCKS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// The lines of the graph. In a long game a column shows the last of several plies.
pub fn draw(review: &Review) -> Vec<String> {
    let count = review.standings.len();
    let stretch = (WIDTH / count).clamp(1, WIDEST_PLY);
    let squeeze = count.div_ceil(WIDTH);
    let column_of = |ply: usize| ply / squeeze * stretch;
    let groups = review.standings.chunks(squeeze).filter_map(<[_]>::last);
    let eighths: Vec<usize> = groups
        .flat_map(|one| [(one.white_chance() * (8 * ROWS) as f64).round() as usize].repeat(stretch))
        .collect();

    let mut lines = Vec::new();
    for row in (0..ROWS).rev() {
        let label = match row {
            _ if row == ROWS - 1 => "100%",
            _ if row == ROWS / 2 - 1 => "50%",
            0 => "0%",
            _ => "",
        };
        let block = |height: &usize| BLOCKS[height.saturating_sub(8 * row).min(8)];
        lines.push(format!("{label:>4} │{}", eighths.iter().map(block).collect::<String>()));
    }

    let mut axis = vec!['─'; eighths.len()];
    for point in &review.turning_points {
        axis[column_of(point.ply)] = '?';
    }
    if let Some(ply) = review.lost_after {
        axis[column_of(ply)] = '#';
    }
    lines.push(format!("     └{}", String::from_iter(axis)));

    let mut numbers = String::new();
    let step = if stretch > 1 { 1 } else { 5 };
    for (ply, before) in (1..count).zip(review.game.positions()) {
        let is_due = before.turn() == Color::White && before.move_number() % step == 0;
        if is_due && column_of(ply) > numbers.len() {
            numbers = format!("{numbers:0$}{1}", column_of(ply), before.move_number());
        }
    }
    lines.push(format!("move  {numbers}"));
    lines
}
