import copy
import shutil
from pathlib import Path

import pytest

from nemoroth import Engine, Game, InvalidBookError, Record

SAMPLE = Path(__file__).parents[3] / "nemoroth-cli/tests/compatibility/samples/book-2.book"
TRAP = "1. Bd3 Gb6 2. Be5"


def knows_the_trap(engine):
    return engine.analyse(Record(TRAP).game(), depth=1).nodes == 0


def test_an_engine_plays_from_a_file_at_any_level_until_it_is_dropped(tmp_path):
    path = Path(shutil.copy(SAMPLE, tmp_path))
    engine = Engine(book=path, level=2)
    assert knows_the_trap(engine)
    assert knows_the_trap(copy.copy(engine))
    path.unlink()
    engine.configure(lines=2)
    assert knows_the_trap(engine)
    engine.configure(book=True)
    assert not knows_the_trap(engine)
    engine.configure(level=10)
    assert engine.analyse(Game(), depth=1).nodes == 0


def test_a_bad_book_is_refused_and_changes_nothing(tmp_path):
    with pytest.raises(OSError, match="absent"):
        Engine(book=tmp_path / "absent.book")
    engine = Engine(book=SAMPLE)
    with pytest.raises(InvalidBookError, match="no book"):
        engine.configure(book=__file__)
    assert engine.options.book == SAMPLE
    assert knows_the_trap(engine)
