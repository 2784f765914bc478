"""The engine."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, replace
from functools import partial
from os import PathLike, fspath
from threading import RLock
from typing import Any

from . import _abi
from ._abi import lib
from ._analysis import Analysis, Score
from ._calls import call, encode, get
from ._errors import EngineBusyError
from ._explanation import Explanation, read_explanation
from ._game import Game
from ._job import Job
from ._moves import Move
from ._records import Record
from ._review import Review, read_review
from ._search import Findings, Search
from ._settings import Clock, Options, write_limits, write_options

_NO_PROGRESS = _abi.Progress()


class Engine:
    """A search engine with its own hash table. It runs one search at a time.

    - `hash_mb`: the size of the table in MiB.
    - `threads`: how many search. With more than one, results differ from run to run.
    - `lines`: how many best lines to find.
    - `level`: from 1, which a beginner can beat, to 10, full strength.
    - `elo`: the strength as a rating from 300 to 3000, in place of `level`. Level N is 300 times N.
    - `variety`: lets level 10, too, choose among nearly equal moves early in a game.
    - `seed`: fixes the choices of levels and of `variety`.
    - `network`: a network file to judge positions by, in place of the built-in network.
    - `book`: the file of an opening book to play from, or `True` for the built-in one at level 10.

    >>> game = Game("walgblaw/hhhhhhhh/8/8/8/8/HHHHHHHH/WALGBLAW w")
    >>> len(Engine(lines=3).analyse(game, depth=4).lines)
    3
    """

    def __init__(
        self,
        *,
        hash_mb: int = 16,
        threads: int = 1,
        lines: int = 1,
        level: int = 10,
        variety: bool = False,
        seed: int | None = None,
        network: str | PathLike[str] | None = None,
        book: bool | str | PathLike[str] = False,
        elo: int | None = None,
    ) -> None:
        options = Options(
            hash_mb=hash_mb,
            threads=threads,
            lines=lines,
            level=level,
            variety=variety,
            seed=seed,
            network=network,
            book=book,
            elo=elo,
        )
        self._handle: _abi.Engine | None = get(_abi.Engine, lib.engine_new, write_options(options))
        # They differ after a refused network, or a search that was given its own number of lines.
        self._options = self._applied = options
        self._lock = RLock()
        self._last_task: Findings | Job[Any] | None = None
        if network is not None:
            self.configure(network=network)
        self.configure(book=book)

    @contextmanager
    def _idle(self) -> Iterator[_abi.Engine]:
        """The handle, which no other thread can put to work meanwhile."""
        with self._lock:
            if self._handle is None:
                raise ValueError("the engine is closed")
            if self._last_task is not None and not self._last_task.done():
                raise EngineBusyError("the engine is searching; stop it, or use another Engine")
            yield self._handle

    def _apply(self, handle: _abi.Engine, options: Options) -> None:
        if options != self._applied:
            call(lib.engine_set_options, handle, write_options(options))
            self._applied = options

    @property
    def options(self) -> Options:
        """The current settings."""
        return self._options

    def configure(self, **options: Any) -> None:
        """Changes the constructor's settings. A `network` or a new `hash_mb` empties the table."""
        if "level" in options:
            # Or an earlier rating would overrule the new level.
            options.setdefault("elo", None)
        with self._idle() as handle:
            self._apply(handle, replace(self._options, **options))
            if "network" in options:
                network = options["network"]
                path = None if network is None else encode(fspath(network), "network")
                call(lib.engine_load_network, handle, path)
            if "book" in options:
                self._load_book(handle, self._applied)
            self._options = self._applied

    @staticmethod
    def _load_book(handle: _abi.Engine, options: Options) -> None:
        book = options.book
        path = encode(fspath(book), "book") if isinstance(book, str | bytes | PathLike) else None
        call(lib.engine_load_book, handle, path)
        # With no file, that has turned the built-in book off as well.
        call(lib.engine_set_options, handle, write_options(options))

    def clear(self) -> None:
        """Forgets what earlier searches learned, so that one thread repeats its results."""
        with self._idle() as handle:
            call(lib.engine_clear, handle)

    def evaluate(self, game: Game) -> Score:
        """The network's estimate, with no search. It means little for a compelled or lost side."""
        with self._idle() as handle:
            return Score(cp=get(_abi.Score, lib.engine_evaluate, handle, game._handle).centipawns)

    def analyse(
        self,
        game: Game,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
        mate: int | None = None,
        clock: Clock | None = None,
        root_moves: Iterable[Move | str] | None = None,
        lines: int | None = None,
        progress: Callable[[Analysis], object] | None = None,
    ) -> Analysis:
        """Searches until the first limit is reached or, with none, until `stop` or Ctrl-C.

        `depth` is in plies and `time` in seconds; `mate` ends the search at a win in so many
        moves. Only `root_moves` are searched, if given. `progress` is called on this thread for
        each finished depth; an exception from it stops the search and reaches the caller.
        """
        limits = write_limits(game, depth, nodes, time, mate, clock, root_moves)
        with self._start(game, limits, lines) as search:
            if progress is not None:
                for so_far in search:
                    progress(so_far)
            return search.wait()

    analyze = analyse

    def analysis(
        self,
        game: Game,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
        mate: int | None = None,
        clock: Clock | None = None,
        root_moves: Iterable[Move | str] | None = None,
        lines: int | None = None,
    ) -> Search:
        """Starts the search of `analyse` in the background, on a copy of the game."""
        limits = write_limits(game, depth, nodes, time, mate, clock, root_moves)
        return self._start(game, limits, lines)

    def _start(self, game: Game, limits: _abi.Limits, lines: int | None) -> Search:
        with self._idle() as handle:
            options = self._options
            self._apply(handle, options if lines is None else replace(options, lines=lines))
            self._last_task = findings = Findings(handle)
            search = Search(findings)
            call(lib.engine_start, handle, game._handle, limits, _NO_PROGRESS, None)
            return search

    def review(
        self,
        game: Game | Record,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
        progress: Callable[[int, int], object] | None = None,
        variations: bool = False,
    ) -> Review:
        """Judges each move at full strength, and explains the turning points.

        The limits hold for each position; with none, each gets 100,000 nodes. A mark is confirmed
        by a deeper search. Without `time`, the review is the same on any machine. `progress` is
        called on this thread with the positions done and their total. An exception from it, or
        Ctrl-C, ends the review and reaches the caller; after `stop` that is a `CancelledError`.
        With `variations`, the review's record has notes on those too.
        """
        played = game.game() if isinstance(game, Record) else game
        limits = write_limits(played, depth, nodes, time, None, None, None)
        record = game if isinstance(game, Record) else Record.from_game(game)
        private_copy = get(_abi.Record, lib.record_copy, record._handle)
        function = lib.engine_review_variations if variations else lib.engine_review
        with ExitStack() as stack:
            with self._idle() as handle:
                job = stack.enter_context(Job(_abi.Review, partial(lib.engine_stop, handle)))
                listener = job.listener(_abi.ReviewProgress, lambda it: (it.done, it.total))
                self._last_task = job
                job.start(function, handle, private_copy, limits, listener, None)
            review = job.follow(progress)
        return read_review(review)

    def explain(
        self,
        game: Game,
        move: Move | str | None = None,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
    ) -> Explanation:
        """Says how a move is punished, or what it gains. Without one it explains the best move.

        The limits hold for each of two searches at full strength; with none, each gets 150,000
        nodes. A game that is over has no best move, which is a `ValueError`.

        >>> why = Engine().explain(Record("1. Bd3 Gb6").game(), "Be5", nodes=20_000)
        >>> print(why.judgement, why.facts[0].kind, why.facts[0].square)
        blunder trapped d2
        """
        limits = write_limits(game, depth, nodes, time, None, None, None)
        private_copy = game.copy()
        number = _abi.NO_MOVE if move is None else game.copy().push(move)._number
        if private_copy.outcome() is not None:
            raise ValueError("the game is over, so there is no move to explain")
        with ExitStack() as stack:
            with self._idle() as handle:
                job = stack.enter_context(Job(_abi.Explanation, partial(lib.engine_stop, handle)))
                self._last_task = job
                job.start(lib.engine_explain, handle, private_copy._handle, number, limits)
            return read_explanation(job.follow())

    def stop(self) -> None:
        """Asks the running search or review, if any, to end. Any thread may call it."""
        if handle := self._handle:
            call(lib.engine_stop, handle)

    def close(self) -> None:
        """Stops any search and frees the hash table now, rather than when the engine is dropped."""
        with self._lock:
            if self._last_task is not None:
                self._last_task.finish()
            self._last_task = None
            self._handle = None

    def __enter__(self) -> Engine:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[object, ...]:
        """A copy has the same settings and an empty table, and reads any network or book anew."""
        return partial(type(self), **asdict(self._options)), ()

    def __repr__(self) -> str:
        return type(self).__name__ + repr(self._options).removeprefix("Options")
