import copy
import multiprocessing
import pickle
import random
from xml.etree import ElementTree

import pytest

import nemoroth
from nemoroth import BLACK, WHITE, EffectKind, Game, Piece, PieceKind, Reason, Square

START = "walgblaw/hhhhhhhh/8/8/8/8/HHHHHHHH/WALGBLAW w - 1"
CROWD = "7h/8/8/8/8/2(WH)5/8/8 w"


def played(*moves):
    game = Game()
    for move in moves:
        game.push(move)
    return game


def perft(game, depth):
    if depth == 1:
        return len(game.legal_moves)
    total = 0
    for move in game.legal_moves:
        game.push(move)
        total += perft(game, depth - 1)
        assert game.pop() == move
    return total


def test_the_start():
    game = Game()
    assert (game.fen(), game.turn, game.move_number, game.result()) == (START, WHITE, 1, "*")
    assert len(game.legal_moves) == 35
    assert len(Game(strict_flight=True).legal_moves) == 32
    assert Game(START + " strict-flight").strict_flight
    with pytest.raises(IndexError):
        game.pop()


def test_perft_agrees_with_the_suite(request):
    suite = (request.config.rootpath / "nemoroth-core/tests/cases/perft.txt").read_text()
    line = next(line for line in suite.splitlines() if line.startswith(START))
    assert str(perft(Game(), 3)) in line.replace(";", " ").split()


@pytest.mark.parametrize("text", ["Bd3", "e1d3", "Be1-d3"])
def test_push_takes_text(text):
    game = Game()
    move = game.push(text)
    assert (str(move), move.from_square, move.to_square) == ("e1d3", Square.E1, Square("d3"))
    assert (move.kind, move.is_scream, game.peek()) == (PieceKind.BASILISK, False, move)
    assert game.pieces_at("c2") == [Piece(PieceKind.HUMAN, WHITE, is_statue=True)]


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("", nemoroth.InvalidMoveError),
        ("Bd3\0x", nemoroth.InvalidMoveError),
        ("\udc80", nemoroth.InvalidMoveError),
        ("Hc3", nemoroth.AmbiguousMoveError),
        ("e7e6", nemoroth.IllegalMoveError),
    ],
)
def test_a_refused_move_changes_nothing(text, error):
    game = Game()
    with pytest.raises(error):
        game.push(text)
    assert not game.is_legal(text)
    assert game == Game()


def test_an_illegal_move_carries_its_reason():
    move = Game().parse_move("Bf3")
    with pytest.raises(ValueError, match="d2") as caught:
        played("Bd3", "Gb6", "Be5", "Gd4").push("h2h3")
    assert pickle.loads(pickle.dumps(caught.value)).reason is Reason.SAVES_NOTHING
    with pytest.raises(nemoroth.IllegalMoveError) as caught:
        played("Bd3").push(move)
    assert caught.value.reason is Reason.NO_PIECE


@pytest.mark.parametrize("fen", ["", "8/8 w", START + "\0x", "BB6/8/8/8/8/8/8/8 w"])
def test_a_bad_fen_is_refused(fen):
    with pytest.raises(nemoroth.InvalidPositionError):
        Game(fen)


@pytest.mark.parametrize("square", [64, -1, 2**32, "i9"])
def test_a_bad_square_is_refused(square):
    with pytest.raises(ValueError, match="Square"):
        Game().pieces_at(square)


def test_effects_compulsion_and_influence():
    moved, *rest = Game().effects("Bd3")
    assert (moved.kind, moved.square, moved.to_square) == (EffectKind.MOVED, Square.E1, Square.D3)
    assert [str(effect) for effect in rest] == [
        f"the white Human on {square} is petrified" for square in ("c2", "e2")
    ]
    game = played("Bd3", "Gb6", "Be5", "Gd4")
    assert (Square.D2, Square.D4) in [(each.square, each.ghast) for each in game.compelled()]
    assert game.gaze(WHITE) == {Square.D7, Square.F7, Square.D4, Square.F4}
    assert len(game.range(BLACK)) == 25
    assert Game().variation_san(game.move_stack) == "1. Bd3 Gb6 2. Be5 Gd4+"
    assert Game().san("b1b1") == "Ab1"


def test_crowds_and_ichor():
    game = Game(CROWD)
    with pytest.raises(nemoroth.AmbiguousMoveError):
        game.find_move("c3", "c4")
    move = game.find_move("c3", "c4", PieceKind.FIEND)
    assert str(move) == "c3c4w"
    assert (EffectKind.ICHOR_LAID, None) in [(e.kind, e.piece) for e in game.effects(move)]
    game.push(pickle.loads(pickle.dumps(move)))
    assert game.ichor() == {Square.C3: 10}


def test_random_games_round_trip():
    choose = random.Random(1).choice
    for _ in range(20):
        game = Game()
        while moves := game.legal_moves:
            move = choose(moves)
            assert game.parse_move(game.san(move)) == move
            game.push(move)
        outcome = game.outcome()
        assert outcome.winner is game.turn.opponent
        assert (outcome.ending is nemoroth.Ending.CHECKMATE) == bool(game.compelled())
        assert pickle.loads(pickle.dumps(game)) == game
        assert nemoroth.Record(str(nemoroth.Record.from_game(game))).game() == game
        rebuilt = Game.from_pieces(
            game.pieces(), turn=game.turn, ichor=game.ichor(), move_number=game.move_number
        )
        assert rebuilt.fen() == game.fen()


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
def test_copies_are_independent_and_keep_history(clone):
    game = played("Bd3", "Gb6")
    game.note = "kept"
    twin = clone(game)
    assert (twin, twin.note) == (game, "kept")
    twin.pop()
    assert (len(twin.move_stack), len(game.move_stack)) == (1, 2)


def test_multiprocessing():
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        assert pool.map(Game.copy, [Game(CROWD), played("Bd3")]) == [Game(CROWD), played("Bd3")]


def test_pictures():
    game = played("Bd3")
    assert ElementTree.fromstring(game._repr_svg_()).tag.endswith("svg")
    assert game.svg(orientation=BLACK) != game.svg()
    assert "\x1b" in game.text(ansi=True)
    assert "\x1b" not in str(game)


@pytest.mark.parametrize("wrong", [False, True])
def test_a_bool_is_no_colour(wrong):
    game = Game()
    for call in [
        game.compelled,
        game.gaze,
        game.range,
        nemoroth.Color,
        lambda color: game.svg(orientation=color),
        lambda color: game.text(orientation=color),
        lambda color: Game.from_pieces(game.pieces(), turn=color),
        lambda color: nemoroth.Piece(nemoroth.PieceKind.HUMAN, color),
    ]:
        with pytest.raises(TypeError, match="opponent"):
            call(wrong)


@pytest.mark.parametrize("color", [nemoroth.WHITE, nemoroth.BLACK])
def test_truth_testing_a_colour_is_refused(color):
    with pytest.raises(TypeError, match=r"is nemoroth\.WHITE"):
        bool(color)
