"""What an article on a piece is made of, and the rules of other games' pawns."""

import random
from itertools import islice
from xml.etree import ElementTree

import pytest

from nemoroth import BLACK, endgame
from nemoroth.endgame import Outlook, Table, Tablebase


def test_zugzwangs():
    assert len(Table("pawn").zugzwangs()) == 80


def test_a_longest_mate_as_pgn_and_as_a_picture():
    table = Table("champion", board=(5, 5))
    fen = table.longest_mates()[0]
    assert len(table.mating_line(fen)) == 2 * table.stats.longest_mate - 1
    assert f'[FEN "{fen}"]' in table.pgn(fen)
    picture = ElementTree.fromstring(endgame.svg(fen, table.legend))
    assert picture.findtext("{*}title") == fen
    assert endgame.svg(fen, table.legend, flipped=True) != endgame.svg(fen, table.legend)


def test_who_wins():
    stats = Table("N", "vs", "Q", board=(6, 5)).stats
    assert (stats.winner, stats.winner_text) == (BLACK, "Black wins")
    assert stats.black_outlook is Outlook.NEARLY_ALWAYS
    stats = Table("B", "N", board=(5, 5)).stats
    assert stats.outlook is Outlook.ON_DARK_SQUARES
    assert stats.dark_squares.white_won + stats.light_squares.white_won == stats.white_won


def test_the_survey_begins_with_the_queen():
    rows = list(islice(endgame.survey([(4, 4), (8, 8)]), 2))
    assert [row[:2] for row in rows] == [(("queen",), (4, 4)), (("queen",), (8, 8))]
    assert rows[1][2].longest_mate == 10


def test_a_piece_may_promote():
    rules = {"promoting": "lance", "promotions": "gold", "promotion_zone": 2}
    fen = "3k/4/4/L3/2K1 w"
    moves = Tablebase(None, {"L": "lance"}, **rules, optional_promotion=True).moves(fen)
    assert {move.uci for move in moves if move.uci[0] == "a"} == {"a2a3", "a2a4", "a2a4g", "a2a5g"}
    with pytest.raises(ValueError, match="berolina"):
        Table("P", pawn="shogi")


@pytest.mark.parametrize(
    ("variant", "legend", "rules"),
    [
        ("makruk", {"M": "ferz"}, {"pawn": "makruk", "promotions": "ferz", "promotion_zone": 3}),
        ("shatranj", {"Q": "ferz"}, {"pawn": "shatranj", "promotions": "ferz"}),
        ("berolina", {}, {"pawn": "berolina"}),
    ],
)
def test_the_moves_are_those_of_fairy_stockfish(variant, legend, rules):
    # It is under the GPL, and so is never installed for the tests.
    pyffish = pytest.importorskip("pyffish")
    starts = ["4k3/8/8/8/3p4/8/2P5/4K3 w - - 0 1", "4k3/8/8/8/5p2/8/4P3/K7 w - - 0 1"]
    starts += ["7k/3p4/8/2P5/8/8/8/K7 b - - 0 1", "7k/8/3p4/8/8/4P3/8/K7 b - - 0 1"]
    table = Table.for_position(starts[0], legend, move_limit=None, **rules)
    choose = random.Random(1).choice
    for fen in starts * 10:
        for _ in range(16):
            moves = sorted(move.uci for move in table.moves(fen))
            assert moves == sorted(pyffish.legal_moves(variant, fen, [])), fen
            if not moves:
                break
            move = choose(
                choose([moves, [it.uci for it in table.moves(fen) if it.san[0] != "K"]]) or moves
            )
            theirs = pyffish.get_fen(variant, fen, [move])
            fen = table.play(fen, move)
            assert fen.split()[:2] == theirs.split()[:2]
            # Shatranj ends when a king is bared.
            if sum(map(str.isalpha, fen.split()[0])) < 4:
                break
