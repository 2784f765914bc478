"""Every public class copies truly, or raises `TypeError`."""

import copy
import dataclasses
import gc
import importlib
import pickle
from enum import Enum
from pathlib import Path
from typing import Protocol

import pytest

import nemoroth
from nemoroth import Engine, Game, Node, Record, Records, Search, Solver, Tags, endgame
from nemoroth.learning import Batch
from nemoroth.pettingzoo import Env

TRAP = "1. Bd3 {Bold.} Gb6 (1... Bd6 $1) 2. Be5 *"
REFUSED = {Batch, Node, Search, Tags, endgame.Table, endgame.Tablebase}


def public_classes():
    names = [path.stem for path in Path(nemoroth.__file__).parent.glob("[a-z]*.py")]
    modules = [importlib.import_module(f"nemoroth.{name}") for name in sorted(names)]
    values = [getattr(module, name) for module in [nemoroth, *modules] for name in module.__all__]
    classes = dict.fromkeys(value for value in values if isinstance(value, type))
    # A protocol has no instances of its own.
    return [kind for kind in classes if Protocol not in kind.__bases__]


def through_pickle(value):
    return pickle.loads(pickle.dumps(value))


@pytest.fixture(params=[copy.copy, copy.deepcopy, through_pickle])
def clone(request):
    return request.param


@pytest.fixture(scope="module")
def samples():
    record = Record(TRAP)
    engine = Engine(hash_mb=1, lines=2)
    solver = Solver(memory_mb=2)
    game = record.game()
    lost = Record("1. Bd3 Gb6 2. Be5 Gd4").game()
    search = engine.analysis(game, depth=2)
    analysis = search.wait()
    review = engine.review(record, depth=1)
    explanation = engine.explain(Record("1. Bd3 Gb6 2. Be5").game(), depth=8)
    table = endgame.Table("B", "B", board=(4, 4))
    probe = table.probe(table.won_position(seed=1))
    values = [
        *(record, Records(TRAP), record.tags, record.root, game, lost.compelled()[0]),
        *(game.peek(), game.effects("Gd4")[0], game.pieces_at("e5")[0]),
        *(Game("8/8/8/8/8/8/8/l7 w").outcome(), nemoroth.rule_options()[0], nemoroth.Clock(1)),
        *(engine, engine.options, search, analysis, analysis.lines[0], analysis.score),
        *(review, review.plies[1], solver, solver.solve(lost), solver.why(lost, nodes=1000)),
        *(explanation, explanation.facts[0]),
        *(nemoroth.check_proof(solver.proof(lost)), Batch(1), Env()),
        *(table, table.stats, table.stats.like_colors, probe, probe.best),
        *Record("{[%cal Ge1d3]} 1. Bd3 *").root.arrows(),
        engine.review(Record("1. Bd3 Gb6 2. Be5"), nodes=5000).turning_points[-1],
        endgame.Tablebase(),
        endgame.material("8/8/8/4k3/8/3K4/8/8 w"),
    ]
    return {type(value): value for value in values}


def contents(value):
    """What a user can see of a value, in a form that compares."""
    match value:
        case Record():
            return str(value), dict(value.tags), value.warnings
        case Records():
            return list(map(contents, value))
        case Engine():
            return value.options, value.evaluate(Game())
        case Solver():
            return value.solve(Game(), within=1).no_win_within
        case Env():
            return value.game, value.agent_selection
        case Exception():
            return value.args
        case _ if dataclasses.is_dataclass(value):
            names = [field.name for field in dataclasses.fields(value) if field.compare]
            return [contents(getattr(value, name)) for name in names]
    return value


@pytest.mark.parametrize("kind", public_classes())
def test_every_public_class(kind, clone, samples):
    if issubclass(kind, Enum):
        assert all(clone(member) is member for member in kind)
        return
    value = kind("the cause") if issubclass(kind, Exception) else samples[kind]
    if kind in REFUSED:
        with pytest.raises(TypeError, match=f"{kind.__name__} cannot be copied"):
            clone(value)
        return
    first = clone(value)
    second = clone(first)
    del first
    gc.collect(0)
    assert type(second) is kind and second is not value
    assert contents(second) == contents(value)


def test_a_copied_record_is_independent_and_whole(clone):
    with pytest.warns(nemoroth.RecordWarning):
        record = Record("1. Bd3 Gb6 2. Be5 Gd4\nI think Hh3 is best here.", rules="clockwise")
    record.note = "kept"
    twin = clone(record)
    assert (contents(twin), twin.note) == (contents(record), "kept")
    twin.end().remove()
    assert len(record.game().move_stack) == 4


def test_copied_records_keep_their_rules_edits_and_bad_games(clone):
    records = Records("1. Bd3 *\n\n1. Gb3 *\n\n1. Gb4 *", rules="clockwise")
    records[0].tags["Event"] = "Mine"
    twin = clone(records)
    assert twin[0].tags["Event"] == "Mine"
    twin[0].tags["Event"] = "Yours"
    assert records[0].tags["Event"] == "Mine"
    del records
    assert twin[1].game().rules == "clockwise"
    with pytest.raises(nemoroth.InvalidRecordError, match="line 5"):
        twin[2]


def test_a_copied_environment_plays_on_by_itself(clone):
    env = Env()
    clone(env).step(132)
    assert contents(env) == (Game(), "player_0")


def test_no_handle_is_copied_as_an_address(clone):
    with pytest.raises(TypeError):
        clone(Game()._handle)
