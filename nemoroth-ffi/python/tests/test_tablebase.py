"""A folder of endings."""

import pytest

from nemoroth import InvalidTableError
from nemoroth.endgame import Category, Table, Tablebase

ROOK = "k3/4/1K2/3R w"
PAWN = "3k/4/4/PK2/4 w"


def test_it_makes_what_is_missing_and_keeps_it(tmp_path):
    heard = []
    first = Tablebase(tmp_path / "new", progress=lambda *report: heard.append(report))
    found = first.probe(PAWN)
    assert heard and found == Table.for_position(PAWN).probe(PAWN)
    assert (found.category, first.dtz(ROOK), first.moves(ROOK)[0].san) == (Category.WIN, 1, "Rd4#")

    heard.clear()
    again = Tablebase(tmp_path / "new", progress=lambda *report: heard.append(report))
    assert again.probe(PAWN) == found and not heard


def test_a_table_shares_the_folder_and_damage_is_reported(tmp_path):
    Table("R", board=(4, 4), tablebase=tmp_path)
    (file,) = tmp_path.iterdir()
    file.write_bytes(file.read_bytes()[:-1])
    with pytest.raises(InvalidTableError, match=file.name):
        Tablebase(tmp_path).probe(ROOK)


def test_it_needs_no_folder():
    assert Tablebase(legend={"A": "RN"}).probe(ROOK.replace("R", "A")).plies == 1
