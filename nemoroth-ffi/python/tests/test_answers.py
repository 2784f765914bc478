"""Solving and review."""

import _thread
import pickle
import threading

import pytest

import nemoroth
from nemoroth import Engine, Fate, Game, Record, Solver

FOOLS_MATE = "1. Bd3 {Mine.} Gb6 2. Be5 Gd4"


def fail(*_):
    raise ZeroDivisionError


def test_a_win_is_proved_with_its_first_moves_and_its_tree():
    game = Record("1. Bd3 Gb6 2. Be5").game()
    solver = Solver(memory_mb=4)
    seen = []
    found = solver.solve(game, first_moves=True, progress=seen.append)
    assert (found.result, found.mate_in, found.shortest) == (Fate.WIN, 4, True)
    assert (found.winning, found.undecided) == ((game.parse_move("Gd4"),), ())
    assert (seen[0].result, seen[-1].result) == (Fate.UNKNOWN, Fate.WIN)
    assert pickle.loads(pickle.dumps(found)) == found
    assert solver.proof(game).game().outcome().winner is nemoroth.BLACK
    for move in found.pv:
        game.push(move)
    assert solver.solve(game).mate_in == 0


def test_a_limit_leaves_the_result_unknown():
    solver = pickle.loads(pickle.dumps(Solver(memory_mb=2)))
    found = solver.solve(Game(), within=1)
    assert (found.result, found.mate_in, found.no_win_within) == (Fate.UNKNOWN, None, 1)
    with pytest.raises(LookupError, match="no win or loss"):
        solver.proof(Game(), nodes=100)
    with pytest.raises(ValueError, match="within"):
        solver.solve(Game(), within=0)
    with pytest.raises(TypeError, match="needs a Game"):
        solver.solve(FOOLS_MATE)


def test_endless_solving_ends_by_stop_exception_or_ctrl_c():
    solver = Solver(memory_mb=2)

    def stop(_):
        solver.stop()

    assert solver.solve(Game(), progress=stop).result is Fate.UNKNOWN
    with pytest.raises(ZeroDivisionError):
        solver.solve(Game(), progress=fail)
    with pytest.raises(nemoroth.EngineBusyError):
        solver.solve(Game(), progress=lambda _: solver.solve(Game()))
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.1, _thread.interrupt_main).start()
        solver.proof(Game())
    assert solver.solve(Record(FOOLS_MATE).game()).mate_in == 3


def test_a_review_judges_and_annotates_a_copy():
    record = Record(FOOLS_MATE)
    engine = Engine()
    seen = []
    review = engine.review(record, nodes=30_000, progress=lambda *report: seen.append(report))
    assert seen == [(done, 5) for done in range(6)]
    losing = review.plies[review.lost_after]
    assert (str(losing.move), losing.winner, losing.mate_in) == ("d3e5", nemoroth.BLACK, 4)
    assert losing.judgement and losing.better[0] != losing.move
    point = review.turning_points[-1]
    assert (point.ply, point.color, str(point.refutation[0])) == (3, nemoroth.WHITE, "b6d4")
    assert point.reason.facts[0].kind is nemoroth.FactKind.TRAPPED
    saved = nemoroth.Review.from_notes(Record(str(review.record))).turning_points[-1]
    assert (saved.reason.facts, str(saved.reason)) == (point.reason.facts, str(point.reason))
    assert (review.plies[0].move, review.plies[0].winner) == (None, None)
    assert "{Mine.}" in str(review.record) and "%review" not in str(record)
    assert str(engine.review(review.record, nodes=30_000).record) == str(review.record)
    assert engine.review(record.game(), nodes=30_000).plies == review.plies
    assert pickle.loads(pickle.dumps(review)).plies == review.plies


def test_an_endless_review_ends_by_stop_or_exception():
    engine = Engine()
    with pytest.raises(nemoroth.CancelledError):
        engine.review(Game(), depth=100, progress=lambda *_: engine.stop())
    with pytest.raises(ZeroDivisionError):
        engine.review(Game(), depth=100, progress=fail)
    assert engine.analyse(Game(), depth=2).best


def test_a_review_keeps_its_engine_busy_until_that_is_closed():
    engine = Engine()

    def meddle(*_):
        with pytest.raises(nemoroth.EngineBusyError):
            engine.analyse(Game(), depth=1)
        engine.close()

    with pytest.raises(nemoroth.CancelledError):
        engine.review(Game(), depth=100, progress=lambda done, _: done == 0 and meddle())
