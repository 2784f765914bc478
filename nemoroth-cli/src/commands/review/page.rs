//! Reviewed games as one page of HTML, which needs no other file and no script.

use std::collections::BTreeSet;

use html_escape::encode_text;
use nemoroth_core::{Diagram, Game, NodeId, Position, Record, Rules};
use nemoroth_search::{Branch, Review, TurningPoint};

use super::movetext::Movetext;
use super::report;

const STYLE: &str = include_str!("style.css");
/// A long stretch of moves gets a diagram after so many plies.
const STRETCH: usize = 40;

#[derive(Default)]
pub struct Page {
    titles: Vec<String>,
    articles: String,
}

impl Page {
    /// Adds a game, which `review` has annotated.
    pub fn add(&mut self, record: &Record, review: &Review) {
        let title = encode_text(report::pairing(record).trim_end_matches(", *")).into_owned();
        let conclusion = [report::conclusion(review)].into_iter().chain(review.why.clone());
        self.articles += &format!(
            "<article>\n<h1>{title}</h1>\n<p class=\"facts\">{}</p>\n{}\n{}\n<h2>The game</h2>\n{}\n<p>{}</p>\n\
             <details><summary>The annotated game as PGN</summary><pre>{}</pre></details>\n</article>\n",
            encode_text(&facts(record)),
            lead(review),
            graph(review),
            main_line(record, review),
            encode_text(&Vec::from_iter(conclusion).join(" ")),
            encode_text(&record.to_string()),
        );
        self.titles.push(title);
    }

    pub fn is_empty(&self) -> bool {
        self.titles.is_empty()
    }

    pub fn html(&self) -> String {
        let title = match &self.titles[..] {
            [only] => only.clone(),
            all => format!("{} games", all.len()),
        };
        format!(
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>Nemoroth: {title}</title>\n<style>\n{STYLE}</style>\n{}</html>\n",
            self.articles
        )
    }
}

fn facts(record: &Record) -> String {
    let known = |name| record.tag(name).filter(|value| value.contains(char::is_alphanumeric));
    let rules = record.start().rules();
    let game = if rules == Rules::STANDARD {
        "Nemoroth".to_owned()
    } else {
        format!("Nemoroth with {rules}")
    };
    let tags = ["Event", "Site", "Date"].into_iter().filter_map(known);
    Vec::from_iter([game.as_str()].into_iter().chain(tags)).join(" · ")
}

/// White's chance is the light area, and a dot is a turning point.
fn graph(review: &Review) -> String {
    const WIDTH: f64 = 720.0;
    const HEIGHT: f64 = 140.0;
    let step = WIDTH / review.game.moves().len().max(1) as f64;
    let x_of = |ply: usize| step * ply as f64;
    let y_of = |ply: usize| HEIGHT * (1.0 - review.standings[ply].white_chance());
    let point = |ply| format!("{:.1},{:.1} ", x_of(ply), y_of(ply));
    let outline: String = (0..review.standings.len()).map(point).collect();
    let dot = |ply| {
        let x = x_of(ply);
        let y = y_of(ply);
        format!(
            r##"<a href="#{}"><circle cx="{x:.1}" cy="{y:.1}" r="5" fill="#e2621b"><title>Move {}: {}</title></circle></a>"##,
            anchor(review, ply),
            review.game.positions()[ply.saturating_sub(1)].move_number(),
            review.standings[ply]
        )
    };
    let mut marks: String = turning_points(review).into_iter().map(dot).collect();
    let every = 2 * review.game.moves().len().div_ceil(20).max(1);
    for (ply, position) in review.game.positions().iter().enumerate().step_by(every) {
        let x = x_of(ply);
        let y = HEIGHT + 18.0;
        let number = position.move_number();
        marks += &format!(
            r#"<text x="{x:.1}" y="{y}" font-size="14" text-anchor="middle">{number}</text>"#
        );
    }
    format!(
        r##"<figure><svg viewBox="-16 -6 {} {}" role="img" aria-label="White's chance of winning"><rect width="{WIDTH}" height="{HEIGHT}" fill="#2e2a33"/><polygon points="0,{HEIGHT} {outline}{WIDTH},{HEIGHT}" fill="#ece0c8"/><path d="M0 {}H{WIDTH}" stroke="#999" stroke-dasharray="4"/>{marks}</svg><figcaption>The light area is White's chance of winning at each move; the dashed line is 50%. Dots mark the turning points.</figcaption></figure>"##,
        WIDTH + 32.0,
        HEIGHT + 30.0,
        HEIGHT / 2.0
    )
}

fn anchor(review: &Review, ply: usize) -> String {
    format!(
        "ply-{ply}-{:x}",
        review.game.positions()[ply].key() ^ review.game.position().key().rotate_left(1)
    )
}

/// The plies of the turning points, and of the move that lost.
fn turning_points(review: &Review) -> BTreeSet<usize> {
    review.turning_points.iter().map(|point| point.ply).chain(review.lost_after).collect()
}

/// The turning points, explained.
fn lead(review: &Review) -> String {
    let sections: String = review.turning_points.iter().map(|it| section(review, it)).collect();
    if sections.is_empty() { sections } else { format!("<h2>Turning points</h2>\n{sections}") }
}

fn section(review: &Review, point: &TurningPoint) -> String {
    let line = |(label, moves): &(&str, String)| format!("<dt>{label}<dd>{}", encode_text(moves));
    format!(
        "<section class=\"point\">{}<div><h3>{}: <a href=\"#{}\">{}</a></h3>\n<p>{}</p>\n\
         <dl>{}</dl></div></section>\n",
        illustration(review, point),
        point.color,
        anchor(review, point.ply),
        encode_text(&report::marked_move(review, point.ply)),
        encode_text(&report::sentences(point).join(" ")),
        report::lines(review, point).iter().map(line).collect::<String>(),
    )
}

/// The position in which the reason's main fact holds, or else the end of the refutation.
fn illustration(review: &Review, point: &TurningPoint) -> String {
    let Some(reason) = &point.reason else { return String::new() };
    let fact = reason.facts.first().filter(|fact| fact.ply > 0);
    let moves = match fact {
        Some(fact) => &reason.moves(fact.branch)[..fact.ply],
        None => reason.moves(Branch::Line),
    };
    let mut game = review.game_after(point.ply - 1);
    let caption = format!("After {}", game.algebraic_line(moves));
    let _ = moves.iter().try_for_each(|&mv| game.play(mv));
    let svg = Diagram::new(game.position()).last_move(moves.last().copied()).svg();
    format!("<figure>{svg}<figcaption>{}</figcaption></figure>", encode_text(&caption))
}

/// The moves with their notes, broken by a diagram at each turning point and at the end.
fn main_line(record: &Record, review: &Review) -> String {
    let mut game = Game::new(*record.start());
    let mut html = String::new();
    let turning = turning_points(review);
    let mut text = Movetext::new(record);
    let mut drawn = 0;
    text.add(NodeId::ROOT, &mut game);
    let has_own_start = game.start().with_rules(Rules::STANDARD) != Position::default();
    if has_own_start || turning.contains(&0) {
        html += &figure(review, &game, "The starting position.");
    }
    for ((id, &played), ply) in record.main_line().zip(review.game.moves()).zip(1..) {
        text.add(id, &mut game);
        let mut caption = game.algebraic_line(&[played]);
        caption += &match review.mistake_at(ply) {
            Some(mistake) => {
                let change = report::change(review, mistake);
                let better = report::better_line(&game, mistake);
                format!("{} ({change}). Better is {better}.", mistake.judgement.mark())
            }
            None => format!(": {}.", review.standings[ply]),
        };
        let _ = game.play(played);
        let is_last = ply == review.game.moves().len();
        let ends_a_stretch = ply == drawn + STRETCH;
        if turning.contains(&ply) || is_last || ends_a_stretch {
            drawn = ply;
            html += &text.paragraph();
            html += &figure(review, &game, &format!("After {caption}"));
        }
    }
    html + &text.paragraph()
}

fn figure(review: &Review, game: &Game, caption: &str) -> String {
    let svg = Diagram::new(game.position()).last_move(game.moves().last().copied()).svg();
    let id = anchor(review, game.moves().len());
    format!("<figure id=\"{id}\">{svg}<figcaption>{}</figcaption></figure>\n", encode_text(caption))
}
