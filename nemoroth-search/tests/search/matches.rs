//! The match runner, between players that follow a script.

use std::io;
use std::time::Duration;

use nemoroth_core::{Color, Game};
use nemoroth_search::matches::{
    Decision, DrawRule, End, Event, Fault, Fixture, Limit, Match, Player, Referee, Reply, Report,
    ResignRule, Seat, Tally, Turn, parse_duration,
};
use nemoroth_search::{Score, Stop};

const SECOND: Duration = Duration::from_secs(1);
const FIRST_GAME: Fixture = Fixture { round: 1, opening: 1, white: Seat::First };

/// Plays the first legal move, and claims that it took a second.
#[derive(Clone, Copy)]
struct Scripted {
    limit: Limit,
    score: Option<Score>,
}

const PLAIN: Scripted = Scripted { limit: Limit::Depth(1), score: None };

impl Player for Scripted {
    fn limit(&self) -> Limit {
        self.limit
    }

    fn begin_game(&mut self) -> Result<(), Fault> {
        assert_ne!(self.limit, Limit::Depth(0), "this player is broken");
        Ok(())
    }

    fn think(&mut self, turn: &Turn<'_>) -> Result<Reply, Fault> {
        let mut reply = Reply::new(turn.game.legal_moves()[0], SECOND);
        reply.score = self.score;
        Ok(reply)
    }
}

fn short_referee() -> Referee {
    let mut referee = Referee::default();
    referee.max_plies = 8;
    referee
}

fn short_match(games: usize) -> Match {
    let mut terms = Match::new(games);
    terms.referee = short_referee();
    terms
}

fn one_game(referee: Referee, mut players: [Scripted; 2], opening: Game) -> Report {
    referee.play(&mut players, FIRST_GAME, opening, &Stop::default()).unwrap()
}

#[test]
fn a_clock_gains_its_increment_and_runs_out() {
    // White has 2, 1.5 and then 1 second left, which is not enough.
    let players = [Scripted { limit: "2s+500ms".parse().unwrap(), ..PLAIN }, PLAIN];
    let mut referee = short_referee();
    let report = one_game(referee, players, Game::default());
    assert_eq!(report.decision, Decision::Forfeit { loser: Color::White, fault: Fault::Time });
    assert_eq!(report.game.moves().len(), 4);

    referee.forfeits_on_time = false;
    assert_eq!(one_game(referee, players, Game::default()).decision, Decision::Unfinished);
}

#[test]
fn a_game_is_adjudicated_only_if_both_players_agree() {
    let mut referee = short_referee();
    referee.adjudication.resign = Some(ResignRule::agreed(0.95));
    let scoring = |lead| Scripted { score: Some(Score::Centipawns(lead)), ..PLAIN };
    let agreed = one_game(referee, [scoring(-900), scoring(500)], Game::default());
    assert_eq!(agreed.decision, Decision::Adjudicated(Color::Black));
    assert_eq!(agreed.chance(Color::Black), Score::Centipawns(500).winning_chance());

    let disputed = one_game(referee, [scoring(500), scoring(500)], Game::default());
    assert_eq!(disputed.decision, Decision::Unfinished);
    assert!((disputed.chance(Color::White) - 0.5).abs() < 1e-9);
}

#[test]
fn adjudication_counts_moves_in_a_row_with_a_score() {
    let mut referee = short_referee();
    referee.adjudication.resign = Some(ResignRule { movecount: 3, score: 400, twosided: false });
    referee.adjudication.draw = Some(DrawRule { movenumber: 3, movecount: 2, score: 10 });
    let ending = |scores: [Option<Score>; 2]| {
        let players = scores.map(|score| Scripted { score, ..PLAIN });
        let report = one_game(referee, players, Game::default());
        (report.decision, report.game.moves().len())
    };
    let lead = |lead| Some(Score::Centipawns(lead));
    assert_eq!(ending([lead(-400), None]), (Decision::Adjudicated(Color::Black), 5));
    assert_eq!(ending([lead(0), Some(Score::Mate(-9))]), (Decision::Adjudicated(Color::White), 6));
    assert_eq!(ending([lead(-399), lead(900)]), (Decision::Unfinished, 8));
    assert_eq!(ending([lead(10), lead(-10)]), (Decision::Drawn, 6));
    assert_eq!(ending([lead(0), None]), (Decision::Unfinished, 8));
}

#[test]
fn each_opening_is_played_with_both_colours_until_they_run_out() {
    let mut fixtures = Vec::new();
    let note = |event: Event<'_, Scripted>| {
        if let Event::Ended { report, is_last, .. } = event {
            assert!(!is_last);
            fixtures.push(report.fixture);
        }
        io::Result::Ok(())
    };
    let openings = vec![Game::default(); 2];
    let played =
        short_match(9).play(vec![[PLAIN; 2]; 3], openings, &Stop::default(), note).unwrap();
    assert_eq!(played.end, End::OutOfOpenings);
    assert_eq!(played.tally.pentanomial(), [0, 0, 2, 0, 0]);
    fixtures.sort_by_key(|fixture| fixture.round);
    assert_eq!(fixtures[0], FIRST_GAME);
    assert_eq!(fixtures[3], Fixture { round: 4, opening: 2, white: Seat::Second });
}

#[test]
fn a_stop_keeps_the_games_that_have_ended() {
    let stop = Stop::default();
    let stop_in_third = |event: Event<'_, Scripted>| {
        if matches!(event, Event::Beginning { fixture, .. } if fixture.round == 3) {
            stop.request();
        }
        io::Result::Ok(())
    };
    let openings = std::iter::repeat(Game::default());
    let played = short_match(9).play(vec![[PLAIN; 2]], openings, &stop, stop_in_third).unwrap();
    assert_eq!(played.end, End::Stopped);
    assert_eq!(played.tally.games(), 2);
}

#[test]
#[should_panic(expected = "this player is broken")]
fn a_players_panic_reaches_the_caller() {
    let boards = vec![[PLAIN, Scripted { limit: Limit::Depth(0), ..PLAIN }]];
    let _ =
        short_match(2).play(boards, [Game::default()], &Stop::default(), |_| io::Result::Ok(()));
}

#[test]
fn a_loss_by_the_ban_is_counted_apart() {
    let mut game = Game::new("8/5M1h/5MMM/8/8/MMM5/H1M5/8 w - 1".parse().unwrap());
    for text in "a2b2 h7g7 b2a2 g7h7 a2b2 h7g7 b2a2".split(' ') {
        assert!(!game.is_lost_by_ban());
        game.play_text(text).unwrap();
    }
    assert!(game.is_lost_by_ban());
    let stalemate = Game::new("7ph/8/8/8/8/8/8/H7 b".parse().unwrap());
    assert!(!stalemate.is_lost_by_ban());

    let mut tally = Tally::default();
    tally.add(&one_game(Referee::default(), [PLAIN; 2], game));
    assert_eq!(tally.endings().repetition, 1);
    assert_eq!(tally.endings().stalemate + tally.endings().checkmate, 0);
}

#[test]
fn a_bare_number_is_a_time_only_where_it_has_a_unit() {
    assert_eq!(parse_duration(" 1500ms ", None), Ok(SECOND * 3 / 2));
    assert_eq!(parse_duration("0.5", Some(60 * SECOND)), Ok(30 * SECOND));
    assert_eq!(parse_duration("0", None), Ok(Duration::ZERO));
    assert!(parse_duration("5", None).is_err());
    for text in ["", "-1", "nan", "inf", "1e300", "soon"] {
        assert!(parse_duration(text, Some(SECOND)).is_err(), "{text}");
    }
    for text in ["50", "25h", "0s+1s", "depth=0", "nodes=x", "1s+1"] {
        assert!(text.parse::<Limit>().is_err(), "{text}");
    }
}

#[test]
fn only_a_proof_is_certain() {
    assert_eq!(Score::Centipawns(i32::MAX).winning_percent(), 99);
    assert_eq!(Score::Centipawns(i32::MIN).winning_percent(), 1);
    assert_eq!(Score::Centipawns(0).winning_percent(), 50);
    assert_eq!(Score::Mate(9).winning_percent(), 100);
    assert_eq!(Score::Mate(-9).winning_percent(), 0);
}
