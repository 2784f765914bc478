"""Saving files."""

import pytest

import nemoroth


def test_a_file_that_changed_is_not_replaced(tmp_path):
    path = tmp_path / "game.pgn"
    nemoroth.save_file(path, "caf\xe9\r\n", expected="")
    assert path.read_bytes() == b"caf\xc3\xa9\r\n"
    for stale in ["", "1. Bd3"]:
        with pytest.raises(OSError, match="changed since it was read"):
            nemoroth.save_file(path, "lost", expected=stale)
    large = b"\0\xff" * 2**20
    nemoroth.save_file(path, large, expected="caf\xe9\r\n")
    assert path.read_bytes() == large
    nemoroth.save_file(path, "")
    assert path.read_bytes() == b""


def test_a_table_is_saved_through_a_symbolic_link(tmp_path):
    link = tmp_path / "link"
    link.symlink_to("rook.table")
    table = nemoroth.endgame.Table("R", board=(4, 4))
    for _ in range(2):
        table.save(link)
        assert link.is_symlink()
        assert nemoroth.endgame.Table.open(tmp_path / "rook.table").board == (4, 4)
