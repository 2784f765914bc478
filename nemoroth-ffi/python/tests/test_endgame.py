import copy
import pickle
import signal
import threading

import pytest

import nemoroth
from nemoroth.endgame import Category, Outlook, Probe, Result, Table, Verdict, material

MATE_IN_TWO = "k7/8/2K5/8/8/8/8/7R w"
KNIGHTS = "8/8/8/4k3/8/3K4/8/1N4N1 w"
FAIRY = "8/8/8/4k3/8/3K4/8/a7 w"


@pytest.fixture(scope="module")
def rook():
    return Table("rook")


def test_stats(rook):
    stats = rook.stats
    assert (stats.longest_mate, len(stats.wins), sum(stats.wins)) == (16, 17, stats.white_won)
    assert (stats.checkmates, stats.losses[0], sum(stats.losses)) == (216, 216, stats.black_lost)
    assert Table("R", threads=2).stats == stats
    knight = Table("knight", board=(5, 4))
    assert (knight.board, knight.stats.longest_mate, knight.stats.losses) == ((5, 4), None, ())


def test_the_mating_line_can_be_played_to_the_mate(rook):
    fen = "8/8/8/4k3/8/8/8/K6R w"
    probe = rook.probe(fen)
    line = rook.mating_line(fen)
    assert probe.result is Result.WIN
    assert probe.best == line[0] == rook.moves(fen)[0]
    assert [move.plies for move in line] == list(range(probe.plies, 0, -1))
    assert pickle.loads(pickle.dumps(probe)) == probe
    for move in line:
        assert rook.play(fen, move.san) == rook.play(fen, move)
        fen = rook.play(fen, move)
    assert rook.probe(fen) == Probe(result=Result.LOSS, plies=0, best=None, category=Category.LOSS)


def test_a_draw_has_no_plies_and_no_line(rook):
    fen = "8/8/8/8/8/8/6k1/K6R b"
    probe = rook.probe(fen)
    assert (probe.result, probe.plies, str(probe.best)) == (Result.DRAW, None, "g2h1")
    assert {move.result for move in rook.moves(fen)[1:]} == {Result.LOSS}
    assert rook.mating_line(fen) == []


def test_answers_follow_the_move_limit(rook, tmp_path):
    late = "8/8/8/4k3/8/8/8/R3K3 w - - 95 120"
    probe = rook.probe(late)
    assert (probe.result, probe.plies, probe.category) == (Result.WIN, 27, Category.CURSED_WIN)
    assert {move.category for move in rook.moves(late)} == {Category.CURSED_WIN}
    assert (rook.dtz(late), rook.dtz("8/8/8/8/8/8/6k1/K6R b")) == (27, None)
    assert Table("R", move_limit=None).probe(late).category is Category.WIN

    rook.save(tmp_path / "rook.table")
    stats = Table.open(tmp_path / "rook.table", move_limit=5).stats
    assert stats.white_cursed == sum(stats.wins[6:])
    assert (stats.outlook, stats.outlook_without_limit) == (Outlook.SELDOM, Outlook.NEARLY_ALWAYS)
    with pytest.raises(ValueError, match="move limit"):
        Table("R", move_limit=20_000)


def test_a_pawn_move_beats_the_clock():
    pawn = Table("P")
    probe = pawn.probe("8/8/8/8/8/8/P6k/4K3 w - - 99 80")
    assert (probe.category, probe.best.uci[:2]) == (Category.WIN, "a2")


class Board:
    """What is used of python-chess's `Board`, which is under the GPL and so no dependency."""

    uci_variant = "chess"

    def __init__(self, fen):
        self.shredder_fen = lambda: fen


def test_a_board_serves_as_a_fen(rook):
    board = Board(MATE_IN_TWO)
    assert Table.for_position(board).probe(board) == rook.probe(MATE_IN_TWO)
    assert (rook.moves(board), rook.dtz(board)) == (rook.moves(MATE_IN_TWO), 3)
    assert material(Board(KNIGHTS)) == material(KNIGHTS)
    assert "O-O-O" in [move.san for move in rook.moves(Board("7k/8/8/8/8/8/8/R3K3 w A - 0 1"))]
    board.uci_variant = "atomic"
    with pytest.raises(ValueError, match="atomic"):
        rook.probe(board)


def test_letters():
    assert Table("archbishop", "N", board=(4, 4)).legend == {"A": "BN", "N": "N"}
    assert repr(Table("N", "knight", board=(4, 4))) == "<Table N=N on 4x4>"
    assert Table.for_position("k3/4/4/3K w").legend == {}
    table = Table.for_position(FAIRY, {"a": "chancellor"})
    assert (table.legend, table.probe(FAIRY).result) == ({"A": "RN"}, Result.LOSS)


def test_material():
    knights = material(KNIGHTS)
    assert (knights.verdict, knights.draw) == (Verdict.UNFORCEABLE, True)
    assert not material(KNIGHTS, rule="fide").draw
    assert material(FAIRY, {"A": "alfil"}).verdict is Verdict.DEAD
    won = material(FAIRY, {"A": "BN"})
    assert (won.draw, won.white_can_mate, won.black_can_mate) == (False, False, True)


def test_a_mate_that_is_only_not_ruled_out_is_flagged():
    assert material("k7/1Q6/8/8/8/8/8/7K b").assumed
    assert not material(KNIGHTS + " - - bm Nc3;").assumed


def test_an_endings_name_gives_its_pieces(rook):
    assert Table("KRK").stats == rook.stats
    assert rook.stats.like_colors is None
    bishops = Table("kbbk", board=(5, 5)).stats
    assert bishops.like_colors.white_won == 0 < bishops.unlike_colors.white_won == bishops.white_won


def test_disputed_notation_warns():
    with pytest.warns(UserWarning, match="here fK means fWfF"):
        Table("fK", board=(4, 4))
    with pytest.warns(UserWarning, match="here vQ means vRB"):
        material(FAIRY, {"A": "vQ"})


def test_progress_comes_once_a_step_on_the_callers_thread():
    heard = []
    Table("Q", threads=2, progress=lambda *step: heard.append((*step, threading.get_ident())))
    lengths, shares, threads = zip(*heard, strict=True)
    assert lengths == tuple(range(len(heard)))
    assert (shares[0], shares[-1], set(threads)) == (0, 1, {threading.get_ident()})


@pytest.mark.parametrize(
    "work",
    [
        lambda progress: Table("B", "N", board=(12, 12), progress=progress),
        lambda progress: material(FAIRY, {"A": "BN"}, progress=progress),
    ],
)
def test_ctrl_c_cancels_and_leaves_no_thread(work):
    before = threading.enumerate()
    with pytest.raises(KeyboardInterrupt):
        work(lambda *_: signal.raise_signal(signal.SIGINT))
    assert threading.enumerate() == before


@pytest.mark.parametrize(
    ("error", "words", "action"),
    [
        (nemoroth.InvalidPieceError, "crooked", lambda _: Table("zB")),
        (nemoroth.InvalidPieceError, "both kings", lambda _: Table("Q vs K")),
        (nemoroth.InvalidPieceError, "needs a piece", lambda _: Table()),
        (nemoroth.InvalidPieceError, "not 4", lambda _: Table("N", "N", "N", "N")),
        (nemoroth.InvalidPieceError, "letter A", lambda _: material(FAIRY)),
        (nemoroth.InvalidPieceError, "comma", lambda _: material(FAIRY, {"A": "R,B=N"})),
        (nemoroth.InvalidPositionError, "pawn", lambda _: Table.for_position("kp2/4/4/2NK w")),
        (nemoroth.InvalidPositionError, None, lambda rook: rook.probe(KNIGHTS)),
        (nemoroth.InvalidPositionError, None, lambda rook: rook.moves(MATE_IN_TWO + "\0")),
        (nemoroth.MoveError, "b7", lambda rook: rook.play(MATE_IN_TWO, "Kb7")),
        (MemoryError, "needs", lambda _: Table("B", "N", board=(16, 16), memory_mb=1)),
        (ValueError, "16", lambda _: Table("R", board=(8, 17))),
        (ValueError, "too large", lambda _: Table("R", board=(8, 2**32 + 8))),
        (ValueError, "256", lambda _: Table("R", threads=257)),
        (ValueError, "threads", lambda _: Table("R", threads=0)),
        (ValueError, "rule", lambda _: material(KNIGHTS, rule="uscf")),
        (TypeError, "a piece", lambda _: Table(["R"])),
        (TypeError, "board", lambda _: Table("R", board="8x8")),
        (TypeError, "legend", lambda _: material(FAIRY, "A=BN")),
        (TypeError, "a FEN", lambda rook: rook.probe(nemoroth.Game())),
        (TypeError, "copied", copy.deepcopy),
        (ZeroDivisionError, None, lambda _: Table("R", progress=lambda *_: 1 / 0)),
    ],
)
def test_misuse(rook, error, words, action):
    with pytest.raises(error, match=words):
        action(rook)


def test_a_defender_other_rules_and_a_long_leap():
    stats = Table("Q", "vs", "R", board=(5, 7)).stats
    assert (stats.white_won, stats.white_lost, stats.black_won) == (566850, 1528, 269798)
    assert stats.outlook is nemoroth.endgame.Outlook.NEARLY_ALWAYS
    assert Table("N", stalemate="win").stats.longest_mate == 14
    assert Table("R", black_king="N").stats.longest_mate == 14
    pawn = Table.for_position("5/k1P2/5/K4/5 w", promotions="R (1,4)")
    assert pawn.legend == {"P": "P", "R": "R", "G": "(1,4)"}
    assert pawn.probe("5/k1P2/5/K4/5 w").best.san == "c5=R"
    assert nemoroth.endgame.named_pieces()["vao"] == "mBcpB"


def test_a_table_is_saved_and_a_damaged_one_is_refused(tmp_path):
    table = Table("KRKN", board=(5, 5))
    path = tmp_path / "a.table"
    table.save(path)
    opened = Table.open(path)
    assert opened.stats == table.stats
    assert opened.probe(opened.won_position(3, seed=1)).plies == 5
    with pytest.raises(LookupError):
        opened.won_position(99)
    path.write_bytes(path.read_bytes()[:-1])
    with pytest.raises(nemoroth.InvalidTableError, match="damaged"):
        Table.open(path)
    with pytest.raises(OSError, match="absent"):
        table.save(tmp_path / "absent" / "a.table")
    assert list(tmp_path.iterdir()) == [path]


def test_a_search_finds_a_wall():
    wall = "4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 w"
    assert not nemoroth.endgame.material(wall).draw
    assert nemoroth.endgame.material(wall, search=True).draw
