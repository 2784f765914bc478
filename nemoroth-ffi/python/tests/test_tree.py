import pytest

import nemoroth
from nemoroth import Record

TEXT = '[White "Ann"]\n{Hello} 1. Bd3 {Bold} Gb6 ({Or} 1... Bd6 $1 {Safe}) 2. Be5 *'


def test_a_tree_is_walked():
    record = Record(TEXT)
    assert [node.san() for node in record.mainline()] == ["Bd3", "Gb6", "Be5"]
    first = record.root.next()
    side = first.variations[1]
    assert (record.root.comment, first.comment) == ("Hello", "Bold")
    assert (side.starting_comment, side.nags, side.comment) == ("Or", {1}, "Safe")
    assert (side.parent, side.end(), record.root.parent, record.root.move) == (
        first,
        side,
        None,
        None,
    )
    assert side.game().peek() == side.move


def test_edits_keep_all_else():
    record = Record(TEXT)
    side = record.root.next().variations[1]
    record.end().add_variation("Gd4").nags |= {3}
    side.add_line("Hhh3 Hhh6").comment = "a } brace\nand more"
    side.comment += " enough"
    side.promote()
    record.winner = nemoroth.BLACK
    again = Record(str(record))
    assert " ".join(str(again).split()).endswith(
        "{Hello} 1. Bd3 {Bold} {Or} 1... Bd6 $1 {Safe enough} (1... Gb6 2. Be5 Gd4+ $3) "
        "2. Hhh3 Hhh6 ; a } brace ; and more 0-1"
    )
    assert (again.tags["White"], again.winner) == ("Ann", nemoroth.BLACK)
    del record.tags["white"]
    assert "White" not in record.tags


def test_a_refused_edit_changes_nothing():
    record = Record(TEXT)
    before, last = str(record), record.end()
    with pytest.raises(nemoroth.IllegalMoveError):
        last.add_line(["Gd4", "Hhh3"])
    for edit in record.root.remove, record.root.promote, lambda: record.tags.__delitem__("Result"):
        with pytest.raises(ValueError):
            edit()
    with pytest.raises(ValueError, match="glyph"):
        last.nags = [1, 256]
    assert str(record) == before
    last.parent.remove()
    assert record.end().san() == "Bd6"
    with pytest.raises(ValueError, match="removed"):
        last.comment = "gone"


def test_a_tree_with_twins_is_copied_node_by_node():
    def copy_replies(source, target):
        for reply in source.variations:
            copy_replies(reply, target.add_child(reply.move))

    record = Record("1. Bd3 Gb6 (1... Gb6 2. Be5 (2. Be5)) *")
    copied = Record("1. Bd3 *")
    copy_replies(record.root.next(), copied.root.next())
    assert str(copied) == str(record)
    with pytest.raises(nemoroth.MoveError):
        copied.root.add_child("Gb6")
