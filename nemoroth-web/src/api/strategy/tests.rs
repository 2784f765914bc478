use std::collections::HashSet;
use std::fmt::Write;

use nemoroth_search::{Fate, SolveLimits, Solver};

use super::*;

fn steps() -> impl Iterator<Item = (String, Step)> {
    load().unwrap().into_iter().flat_map(|lesson| {
        (1..).zip(lesson.steps).map(move |(number, step)| (format!("{} {number}", lesson.id), step))
    })
}

fn tried<'a>(attempt: &Attempt<'a>, mv: Move) -> Attempt<'a> {
    let mut next = attempt.clone();
    next.play(&mv.to_string()).unwrap();
    next
}

/// The snapshot sets each step's words beside the right moves at each turn of the hinted line.
#[test]
fn every_hint_leads_to_the_end_that_the_text_tells() {
    let mut told = String::new();
    for (name, step) in steps() {
        writeln!(told, "{name}: {} => {}", step.task, step.done).unwrap();
        let mut attempt = Attempt::new(&step).unwrap();
        while let Some(hint) = attempt.hint() {
            let mut game = attempt.game.clone();
            let right = step.right_moves(&mut game);
            assert!(right.contains(&hint), "{name}");
            let right: Vec<_> = right.into_iter().map(|mv| game.algebraic(mv)).collect();
            writeln!(told, "  of {}: {}", game.legal_moves().len(), right.join(" ")).unwrap();
            attempt = tried(&attempt, hint);
        }
        assert_eq!(attempt.verdict, Verdict::Solved, "{name}");
        let line = Game::new(*attempt.game.start()).algebraic_line(attempt.game.moves());
        writeln!(told, "  {line}").unwrap();
    }
    insta::assert_snapshot!(told);
}

/// Whether the solver, which is another search, holds that a first move does the job.
fn solver_accepts(step: &Step, mv: Move, solver: &mut Solver) -> Option<bool> {
    let mut game = Game::new(step.fen.parse().unwrap());
    game.play(mv).unwrap();
    let mut fate = |within| {
        let mut limits = SolveLimits::default();
        limits.within = Some(within);
        limits.quick = true;
        solver.solve(&game, &limits).result
    };
    match step.goal {
        Goal::Force(Feat::Win) => Some(fate(step.moves - 1) == Fate::Loss),
        Goal::Prevent { feat: Feat::Win, beyond } => {
            Some(fate(step.moves - 1 + beyond) != Fate::Win)
        }
        // In the one task of this kind, the moves that let the Ghast in are proved to lose.
        Goal::Prevent { feat: Feat::Compel, .. } => {
            let mut limits = SolveLimits::nodes(1000);
            limits.quick = true;
            Some(solver.solve(&game, &limits).result != Fate::Win)
        }
        _ => None,
    }
}

#[test]
fn a_first_move_is_accepted_if_it_does_the_job_and_is_answered_if_not() {
    let mut solver = Solver::new(4).unwrap();
    for (name, step) in steps() {
        let start = Attempt::new(&step).unwrap();
        let mut wrong = 0;
        for mv in start.game.legal_moves() {
            let mut attempt = tried(&start, mv);
            let is_right = attempt.verdict != Verdict::Wrong;
            let second_opinion = solver_accepts(&step, mv, &mut solver);
            assert_eq!(is_right, second_opinion.unwrap_or(is_right), "{name}: {mv}");
            if is_right {
                while let Some(hint) = attempt.hint() {
                    attempt = tried(&attempt, hint);
                }
                assert_eq!(attempt.verdict, Verdict::Solved, "{name}: {mv}");
                continue;
            }
            wrong += 1;
            assert!(attempt.reason.is_some() && attempt.game.moves().len() > 1, "{name}: {mv}");
            if let Goal::Prevent { feat, .. } = step.goal {
                assert!(feat.is_done(&attempt.game), "{name}: {mv}");
            }
        }
        assert!(wrong > 0, "{name} cannot be failed");
    }
}

#[test]
fn a_wrong_try_is_told_in_the_games_words() {
    let reason = |wanted: &str, text| {
        let (_, step) = steps().find(|(name, _)| name == wanted).unwrap();
        let mut attempt = Attempt::new(&step).unwrap();
        attempt.play(text).unwrap();
        assert!(attempt.play(text).is_err());
        attempt.reason.unwrap()
    };
    let lost = "After 1... Gd4#, the Human on d2 must flee the Ghast on d4, and no move saves it.";
    assert!(reason("burden 1", "Hh5").starts_with(lost));
    assert!(reason("flights 1", "Gh5").starts_with("Black saves the Human on h6 with Hg6"));
}

/// The page stores a step as done under its lesson's id.
#[test]
fn no_two_lessons_of_either_course_share_an_id() {
    let rules = crate::api::lessons::load().unwrap().into_iter().map(|lesson| lesson.id);
    let mut seen = HashSet::new();
    for id in rules.chain(load().unwrap().into_iter().map(|lesson| lesson.id)) {
        assert!(seen.insert(id.clone()), "{id}");
    }
}
