"""The reason for a move."""

import pytest

from nemoroth import Arrow, Engine, FactKind, IllegalMoveError, Judgement, Record, Square


def test_a_blunder_has_its_line_facts_and_arrows():
    game = Record("1. Bd3 Gb6").game()
    why = Engine().explain(game, "Be5", nodes=20_000)
    assert [str(move) for move in why.line] == ["d3e5", "b6d4"]
    assert why.judgement is Judgement.BLUNDER
    assert why.score < why.best_score
    assert why.alternative[0] == why.best
    fact = why.facts[0]
    assert (fact.kind, fact.ply, fact.square) == (FactKind.TRAPPED, 2, Square.D2)
    assert Square.C2 in fact.squares
    assert why.line_arrows[1] == (Arrow("b6", "d4", color="red"),)
    assert "Human on d2" in str(why)
    assert len(game.move_stack) == 2


def test_without_a_move_the_best_is_explained():
    hint = Engine().explain(Record("1. Bd3 Gb6 2. Be5").game(), nodes=20_000)
    assert hint.line == (hint.best,)
    assert str(hint.best) == "b6d4"


def test_what_is_no_move_is_refused():
    with pytest.raises(IllegalMoveError):
        Engine().explain(Record("1. Bd3").game(), "Gb3")
    over = Record('[FEN "8/8/8/8/8/8/8/l7 w"]\n\n*').game()
    with pytest.raises(ValueError, match="over"):
        Engine().explain(over)
