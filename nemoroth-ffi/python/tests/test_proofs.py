import pytest

import nemoroth
from nemoroth import InvalidProofError, Record, Solver, check_proof

GAMELET = "1. Bd3 Gb6 2. Be5 Gd4"


def test_both_forms_of_proof_pass_the_checker():
    game = Record(GAMELET).game()
    solver = Solver(threads=2)
    for proof in solver.proof(game), solver.proof_graph(game):
        checked = check_proof(proof)
        assert (checked.winner, checked.mate_in) == (nemoroth.BLACK, 3)
        assert checked.game.move_stack == game.move_stack


def test_a_proof_that_stops_short_is_refused():
    graph = Solver().proof_graph(Record(GAMELET).game())
    with pytest.raises(InvalidProofError, match="no move is given for Black"):
        check_proof(graph.strip()[:-1])
    with pytest.raises(InvalidProofError, match="left out"):
        check_proof(GAMELET + " 0-1")


def test_why_names_the_threat_and_the_doomed_piece():
    threat = Solver().why(Record("1. Gb3").game(), nodes=200_000)
    assert (str(threat.threat), threat.doomed) == ("b3d5", ())
    lost = Solver().why(Record(GAMELET).game())
    assert (lost.threat, [str(square) for square in lost.doomed]) == (None, ["d2"])
    assert lost.solution.mate_in == 3
    assert "Human on d2" in str(lost)


def test_a_review_says_why_and_looks_into_variations_on_request():
    record = Record("1. Bd3 Gb6 2. Gb3 (2. Be5 Gd4)")
    engine = nemoroth.Engine()
    assert "provably lost" not in str(engine.review(record, nodes=30_000).record)
    reviewed = str(engine.review(record, nodes=30_000, variations=True).record)
    assert "Be5 $4" in " ".join(reviewed.split())
    assert "Human on d2" in engine.review(Record(GAMELET), nodes=30_000).why[0]


def test_the_engine_plays_from_the_book_only_on_request():
    assert nemoroth.Engine(book=True).analyse(nemoroth.Game(), depth=5).nodes == 0
    assert nemoroth.Engine().analyse(nemoroth.Game(), depth=5).nodes > 0
