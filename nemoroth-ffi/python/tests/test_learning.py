import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import nemoroth
import nemoroth.pettingzoo
from nemoroth import Game
from nemoroth.learning import MOVE_INDICES, Batch, Step


def run(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)


def test_a_crowd_has_an_index_for_each_piece():
    game = Game("7h/8/8/8/3(AHZ)4/8/8/8 w")
    indices = np.flatnonzero(game.legal_mask())
    assert {game.move_at(index) for index in indices} == set(game.legal_moves)
    assert sorted(map(game.move_index, game.legal_moves)) == indices.tolist()


def test_planes_go_into_the_callers_array():
    game = Game()
    arrays = np.ones((2, 32, 8, 8), np.uint8)
    game.push("Bd3")
    game.planes(arrays[1])
    assert (arrays[0].min(), arrays[1, 14, 5, 3], arrays[1, :30].sum()) == (1, 1, 32)
    assert (np.asarray(game.mirror_files().planes()) == arrays[1, :, :, ::-1]).all()
    assert (np.asarray(game.mirror().planes())[:30] == arrays[1, :30]).all()
    assert len(np.arange(MOVE_INDICES)[np.asarray(game.legal_mask())]) == len(game.legal_moves)
    for wrong in (
        arrays[0].astype(np.float32),
        arrays[0].astype(bool),
        arrays[0, :, ::-1],
        bytes(2048),
    ):
        with pytest.raises(TypeError):
            game.planes(wrong)
    with pytest.raises(ValueError, match="shape"):
        game.planes(np.zeros((8, 8, 32), np.uint8))


def test_keys_repetitions_and_evaluation():
    game = Game()
    game.push_san("Hhh3")
    game.push_uci("h7h6")
    key = game.key()
    for move in "h3g3", "h6g6", "g3h3", "g6h6":
        assert (game.push(move).uci(), game.key() == key) == (move, move == "g6h6")
    assert (game.occurrences(), game.ply()) == (2, 6)
    odds = Game("8/hhhhhhhh/8/8/8/8/HHHHHHHH/WALGBLAW w")
    assert nemoroth.Engine().evaluate(odds).cp > 100


def test_a_batch_plays_as_single_games_do():
    masks = np.zeros((8, MOVE_INDICES), bool)
    random = np.random.default_rng(1)
    batch = Batch(8, Game(rules="azgoroth"), max_plies=60, masks=masks)
    games = [batch.game(0) for _ in range(8)]
    seen = set()
    for _ in range(300):
        indices = (random.random(masks.shape) * masks).argmax(axis=1)
        for number, step in enumerate(batch.step(indices)):
            games[number].push(games[number].move_at(indices[number]))
            assert games[number].is_game_over() == (step == Step.WON)
            games[number] = games[number].root() if step else games[number]
            seen.add(step)
        assert (np.asarray(batch.planes) == [np.asarray(game.planes()) for game in games]).all()
    assert seen == set(Step)


def test_a_batch_keeps_the_last_observation_of_a_game():
    batch = Batch(2, Game("8/8/8/8/8/8/h7/L6H w"), max_plies=1)
    games = [batch.game(0), batch.game(1)]
    indices = [games[0].move_index("La2"), games[1].move_index("Hh2")]
    assert list(batch.step(indices)) == [Step.WON, Step.CUT_OFF]
    for game, index in zip(games, indices, strict=True):
        game.push(game.move_at(index))
    assert [batch.final_game(0), batch.final_game(-1)] == games
    masks = batch.final_masks(np.ones((2, MOVE_INDICES), bool))
    assert np.array_equal(masks, [game.legal_mask() for game in games])
    assert np.array_equal(batch.final_planes(), [game.planes() for game in games])
    with pytest.raises(ValueError, match="shape"):
        batch.final_planes(np.empty((1, 32, 8, 8), np.uint8))


@pytest.mark.parametrize("max_plies", [1, 2])
def test_a_reset_batch_is_as_new(max_plies):
    batch = Batch(2, max_plies=max_plies)
    new = Batch(2)
    batch.step([132, 132])
    batch.reset()
    assert (batch.steps, batch.planes, batch.masks) == (new.steps, new.planes, new.masks)
    assert batch.game(1) == batch.final_game(1) == Game()


def test_a_bad_step_is_refused():
    batch = Batch(2)
    with pytest.raises(nemoroth.IllegalMoveError, match=r"game 1: .*no Basilisk"):
        batch.step([132, 133])
    for indices in [132], [132, -1], [132, 4224], []:
        with pytest.raises(ValueError):
            batch.step(indices)
    assert batch.game(0) == Game()


def test_threads_take_turns_at_one_batch():
    # Both sides have this step to the side, and the step back.
    there, back = (
        Game(f"8/8/8/8/8/8/{row}/8 w").move_index(to) for row, to in [("H7", "b2"), ("1H6", "a2")]
    )
    batch = Batch(2000, Game("8/h7/8/8/8/8/H7/8 w"))
    with ThreadPoolExecutor(2) as pool:
        for index in there, back:
            list(pool.map(batch.step, [[index] * 2000] * 2))
    assert batch.game(-1).occurrences() == 2


# PettingZoo excuses its own board games from these by name.
@pytest.mark.filterwarnings("ignore:Observation (is not|space for each agent probably)")
@pytest.mark.filterwarnings("ignore:the option 'options' is ignored")
def test_pettingzoo_accepts_the_environment():
    api_test(nemoroth.pettingzoo.env(), num_cycles=500)
    seed_test(nemoroth.pettingzoo.env, num_cycles=50)


def test_the_winner_is_rewarded():
    env = nemoroth.pettingzoo.env("8/8/8/8/8/8/H7/l7 b")
    assert not env.observe("player_0")["action_mask"].any()
    with pytest.raises(nemoroth.IllegalMoveError):
        env.step(132)
    env.step(env.game.move_index("La2"))
    rewards = {}
    for agent in env.agent_iter():
        rewards[agent] = env.last()[1]
        env.step(None)
    assert rewards == {"player_0": -1, "player_1": 1}


def test_each_agent_sees_the_board_from_its_own_side():
    env = nemoroth.pettingzoo.env()
    for move in "Bd3", "Gb6":
        env.step(env.game.move_index(move))
        white, black = (env.observe(agent)["observation"] for agent in env.agents)
        # White's Basilisk is on d3, and two of its Humans are statues.
        assert (white[0, 2, 3], white[12].sum()) == (1, 2)
        assert (black[14, 5, 3], black[26].sum()) == (1, 2)
        assert np.array_equal(white[:30], black[np.r_[14:28, 0:14, 28, 29], ::-1])
        assert (white[30] == env.game.turn.value).all() and (black[30] == white[30]).all()
        assert np.array_equal(env.last()[0]["observation"], env.game.planes())


def test_the_options_of_a_reset_hold_for_one_game():
    env = nemoroth.pettingzoo.env(rules="clockwise")
    fen = "8/h7/8/8/8/8/H7/8 b"
    env.reset(options={"fen": fen, "max_plies": 1})
    assert (env.game, env.agent_selection) == (Game(fen, rules="clockwise"), "player_1")
    for wrong in {"fen": "8/8"}, {"fen": "8/8/8/8/8/8/8/8 w"}, {"max_plies": 0}:
        with pytest.raises(ValueError):
            env.reset(options=wrong)
    env.step(env.game.move_index("a7a6"))
    assert all(env.truncations.values())
    with pytest.warns(UserWarning, match="'FEN' is ignored"):
        env.reset(options={"FEN": fen})
    assert env.game == Game(rules="clockwise")


def test_numpy_is_optional():
    code = "import sys; sys.modules['numpy'] = None; import nemoroth; "
    assert run(code + "print(nemoroth.learning.Batch(1).step([132])[0])").stdout == "0\n"


def test_a_python_without_the_gil_is_refused():
    refusal = run("import sys; sys._is_gil_enabled = lambda: False; import nemoroth").stderr
    assert "ImportError" in refusal and "PYTHON_GIL=1" in refusal
