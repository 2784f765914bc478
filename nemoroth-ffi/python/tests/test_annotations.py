import pickle

import pytest

from nemoroth import Arrow, Color, Engine, Record, Review, Score, Square


def test_a_comment_has_typed_values():
    record = Record("1. Bd3 {Bold [%clk 4:59.5] [%eval -0.4,12] [%csl Rd4] [%todo look]}")
    node = record.end()
    assert (node.text, node.clock()) == ("Bold [%todo look]", 299.5)
    assert (node.eval(), node.eval_depth()) == (Score(cp=-40), 12)
    assert node.arrows() == [Arrow(Square.D4, "d4", color="red")]
    assert pickle.loads(pickle.dumps(node.arrows())) == node.arrows()
    root = record.root
    assert (root.text, root.clock(), root.eval(), root.eval_depth()) == ("", None, None, None)


def test_each_setter_leaves_the_rest():
    node = Record("1. Bd3 {Bold [%clk 0:05:00]}").end()
    node.set_eval(Score(mate=0))
    node.set_arrows([("e1", "d3")])
    node.text = "Rash"
    assert node.comment == "Rash\n[%clk 0:05:00]\n[%eval #0]\n[%cal Ge1d3]"
    assert node.eval() == Score(mate=0)
    node.set_clock(-1)
    node.set_eval(None)
    node.set_arrows([])
    assert node.comment == "Rash\n[%clk 0:00:00]"
    node.set_clock(None)
    assert node.comment == "Rash"


def test_a_bad_value_changes_nothing():
    node = Record("1. Bd3 {[%clk 0:05:00] [%eval 1.00]}").end()
    for change in (
        lambda: node.set_clock(float("nan")),
        lambda: node.set_clock(1e30),
        lambda: node.set_eval(Score(cp=2**31)),
        lambda: node.set_eval(Score(cp=1, mate=1)),
        lambda: node.set_arrows([("e1", "e9")]),
        lambda: Arrow("e1", "d3", color="pink"),
    ):
        with pytest.raises(ValueError):
            change()
    assert node.comment == "[%clk 0:05:00] [%eval 1.00]"


def test_a_saved_review_is_read_back():
    record = Record("1. Bd3 Gb6 2. Be5 Gd4")
    assert Review.from_notes(record) is None
    made = Engine().review(record, nodes=5_000)
    saved = Review.from_notes(Record(str(made.record)))
    assert (saved.lost_after, saved.why) == (made.lost_after, made.why)
    assert (saved.plies[4].winner, saved.plies[4].mate_in) == (Color.BLACK, 3)
