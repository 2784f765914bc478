"""The mate table of one ending."""

from __future__ import annotations

import os
import random
from collections.abc import Callable, Mapping
from ctypes import c_char_p, c_int32, c_uint32, c_uint64
from typing import Literal, NoReturn

from . import _abi
from ._abi import lib
from ._calls import call, encode, get, get_list, get_text, whole
from ._endgame_calls import (
    COMMA,
    STOP_AT_ONCE,
    Board,
    Pawn,
    fen_text,
    folder_name,
    legend_text,
    limit_number,
    make,
    promotion_fields,
    rule_fields,
    table_options,
    warn_of_disputed,
)
from ._endgame_values import Category, Counts, Move, Outlook, Probe, Result, Stats
from ._library import refuse_copy
from ._pieces import Color


class Table:
    """The distance to mate of an ending of up to five men.

    - `pieces`: names, such as `"archbishop"`, or Betza notation, such as `"BN"`, with `"vs"`
      before Black's; or an ending, such as `"KRKP"`. Notation that other programs read as another
      piece gives a warning.
    - `board`: the numbers of files and ranks.
    - `white_king`, `black_king`: how the kings move, if not as in chess.
    - `stalemate`: what it is worth to stalemate the other side.
    - `promotions`: what a pawn may become, such as `"Q N"`, if not as in chess.
    - `pawn`: the game whose pawn `P` is. `promoting`: the pieces that promote as it does.
    - `promotion_zone`: in how many of the last ranks. With `optional_promotion`, a man may decline.
    - `move_limit`: how many moves without a capture or a pawn move draw, or `None`. The first
      answer that can depend on it takes up to as long as the table did; see `prepare`.
    - `tablebase`: a folder in which each ending is kept for next time, as by a `Tablebase`.
    - `threads`, `memory_mb`: what the work may use. Past the limit is a `MemoryError` at once.
    - `progress`: called on this thread with the length in moves of the mates being sought, and the
      share of the positions won so far. An exception from it, or Ctrl-C, cancels the work.

    It also answers after captures and promotions, and with the colours reversed.
    """

    def __init__(
        self,
        *pieces: str,
        board: tuple[int, int] = (8, 8),
        white_king: str | None = None,
        black_king: str | None = None,
        stalemate: Literal["draw", "win"] = "draw",
        promotions: str | None = None,
        pawn: Pawn = "chess",
        promoting: str | None = None,
        promotion_zone: int = 1,
        optional_promotion: bool = False,
        move_limit: int | None = 50,
        tablebase: str | os.PathLike[str] | None = None,
        threads: int = 1,
        memory_mb: int = 2048,
        progress: Callable[[int, float], object] | None = None,
    ) -> None:
        names = (c_char_p * len(pieces))(*(encode(piece, "a piece") for piece in pieces))
        if not isinstance(board, tuple | list) or len(board) != 2:
            raise TypeError(f"board must be the files and the ranks, as in (10, 8), not {board!r}")
        sides = [whole(side, "a side of the board") for side in board]
        rules = rule_fields(white_king, black_king, stalemate, promotions, move_limit)
        rules |= promotion_fields(pawn, promoting, promotion_zone, optional_promotion)
        options = table_options(threads, memory_mb, tablebase=folder_name(tablebase), **rules)
        inputs = [names, len(pieces), *sides, options]
        self._handle = make(_abi.Table, lib.table_new, inputs, progress)
        warn_of_disputed(pieces)

    @classmethod
    def for_position(
        cls,
        fen: str | Board,
        legend: Mapping[str, str] | None = None,
        *,
        white_king: str | None = None,
        black_king: str | None = None,
        stalemate: Literal["draw", "win"] = "draw",
        promotions: str | None = None,
        pawn: Pawn = "chess",
        promoting: str | None = None,
        promotion_zone: int = 1,
        optional_promotion: bool = False,
        move_limit: int | None = 50,
        tablebase: str | os.PathLike[str] | None = None,
        threads: int = 1,
        memory_mb: int = 2048,
        progress: Callable[[int, float], object] | None = None,
    ) -> Table:
        """The table that holds a position. `legend` defines its fairy letters: `{"A": "BN"}`."""
        rules = rule_fields(white_king, black_king, stalemate, promotions, move_limit)
        rules |= promotion_fields(pawn, promoting, promotion_zone, optional_promotion)
        inputs = [
            fen_text(fen),
            legend_text(legend),
            table_options(threads, memory_mb, tablebase=folder_name(tablebase), **rules),
        ]
        table = cls.__new__(cls)
        table._handle = make(_abi.Table, lib.table_for_position, inputs, progress)
        warn_of_disputed((legend or {}).values())
        return table

    @classmethod
    def open(
        cls, path: str | os.PathLike[str], *, move_limit: int | None = 50, memory_mb: int = 2048
    ) -> Table:
        """A table that was saved. A damaged file is an `InvalidTableError`."""
        table = cls.__new__(cls)
        name = encode(os.fspath(path), "a path")
        options = table_options(1, memory_mb, move_limit=limit_number(move_limit))
        table._handle = get(_abi.Table, lib.table_open, name, options)
        return table

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the table to a file, whole or not at all. It replaces a file of that name."""
        call(lib.table_save, self._handle, encode(os.fspath(path), "a path"))

    @property
    def board(self) -> tuple[int, int]:
        """The numbers of files and ranks."""
        files = c_uint32()
        ranks = c_uint32()
        call(lib.table_board, self._handle, files, ranks)
        return files.value, ranks.value

    @property
    def legend(self) -> dict[str, str]:
        """The letters that the pieces have in a FEN, with their Betza notation."""
        entries = COMMA.split(get_text(lib.table_legend, self._handle))
        return dict(entry.split("=") for entry in entries if entry)

    @property
    def stats(self) -> Stats:
        """The totals and the histograms."""
        self._prepare(_abi.QUESTION_STATS)
        stats = get(_abi.Stats, lib.table_stats, self._handle)
        wins = self._histogram(Color.WHITE)
        losses = self._histogram(Color.BLACK)
        return Stats(
            longest_mate=stats.longest_mate if wins else None,
            longest_loss=stats.longest_loss if losses else None,
            white_legal=stats.white_legal,
            white_won=stats.white_won,
            black_legal=stats.black_legal,
            black_lost=stats.black_lost,
            checkmates=stats.checkmates,
            stalemates=stats.stalemates,
            wins=wins,
            losses=losses,
            like_colors=_counts(stats.like_colors),
            unlike_colors=_counts(stats.unlike_colors),
            white_lost=stats.white_lost,
            black_won=stats.black_won,
            black_longest_mate=stats.black_longest_mate if stats.black_won else None,
            quiet_legal=stats.quiet_legal,
            quiet_won=stats.quiet_won,
            outlook=Outlook(stats.outlook),
            outlook_without_limit=Outlook(stats.outlook_without_limit),
            white_cursed=stats.white_cursed,
            black_blessed=stats.black_blessed,
            black_cursed=stats.black_cursed,
            white_blessed=stats.white_blessed,
            quiet_cursed=stats.quiet_cursed,
            dark_squares=_counts(stats.dark_squares),
            light_squares=_counts(stats.light_squares),
            black_outlook=None if stats.black_outlook < 0 else Outlook(stats.black_outlook),
            winner=None if stats.winner < 0 else Color(stats.winner),
            winner_text=get_text(lib.table_winner_text, self._handle),
        )

    def _histogram(self, turn: Color) -> tuple[int, ...]:
        return tuple(get_list(c_uint64, lib.table_histogram, self._handle, turn.value))

    def prepare(self, progress: Callable[[int, float], object] | None = None) -> None:
        """Works out now all that the move limit may call for, so that no later answer waits."""
        self._prepare(_abi.QUESTION_DTZ, progress=progress)

    def _prepare(
        self,
        question: int,
        fen: bytes | None = None,
        progress: Callable[[int, float], object] | None = None,
    ) -> None:
        inputs = [self._handle, question, fen]
        # Most questions need no work, and so no thread.
        if lib.table_prepare(*inputs, STOP_AT_ONCE, None, None, None) != _abi.Status.OK:
            make(c_uint64, lib.table_prepare, inputs, progress)

    def won_position(self, mate_in: int | None = None, *, seed: int | None = None) -> str:
        """The FEN of a random position that White, to move, wins; with `mate_in`, in so many moves.

        `stats.longest_mate` gives a longest one. If there is none, it is a `LookupError`.
        """
        moves = 0 if mate_in is None else whole(mate_in, "mate_in")
        seed = random.getrandbits(64) if seed is None else whole(seed, "seed", 0, 2**64 - 1)
        return get_text(lib.table_won_position, self._handle, moves, seed)

    def probe(self, fen: str | Board) -> Probe:
        """A position's value, and a best move."""
        text = fen_text(fen)
        self._prepare(_abi.QUESTION_PROBE, text)
        found = get(_abi.Probe, lib.table_probe, self._handle, text)
        category = Category(found.category)
        best = _move(found.best, category) if found.best.text else None
        return Probe(result=Result(found.result), plies=_plies(found), best=best, category=category)

    def dtz(self, fen: str | Board) -> int | None:
        """The plies to the next capture, pawn move or mate, for either side.

        It is `None` in a draw, and past the move limit if that draws even at a halfmove clock of 0.
        """
        text = fen_text(fen)
        self._prepare(_abi.QUESTION_DTZ_OF, text)
        plies = get(c_int32, lib.table_dtz, self._handle, text).value
        return None if plies < 0 else plies

    def moves(self, fen: str | Board) -> list[Move]:
        """The legal moves, best first under the move limit."""
        text = fen_text(fen)
        self._prepare(_abi.QUESTION_MOVES, text)
        moves = get_list(_abi.TableMove, lib.table_moves, self._handle, text)
        categories = get_list(c_uint32, lib.table_categories, self._handle, text)
        return list(map(_move, moves, map(Category, categories)))

    def mating_line(self, fen: str | Board) -> list[Move]:
        """Perfect play to the mate, without the move limit; no moves in a draw."""
        text = fen_text(fen)
        line = get_list(_abi.TableMove, lib.table_mating_line, self._handle, text)
        return list(map(_move, line))

    def pgn(self, fen: str | Board) -> str:
        """A position and its `mating_line`, as one game in PGN."""
        return get_text(lib.table_pgn, self._handle, fen_text(fen))

    def zugzwangs(self, progress: Callable[[int, float], object] | None = None) -> list[str]:
        """The FENs of the mutual zugzwangs, without mirror images or the move limit.

        White is to move in each. The first call takes about as long as the table did.
        """
        self._prepare(_abi.QUESTION_HIGHLIGHTS, progress=progress)
        return get_text(lib.table_zugzwangs, self._handle).splitlines()

    def longest_mates(self, progress: Callable[[int, float], object] | None = None) -> list[str]:
        """Likewise the FENs in which White, to move, has its longest mate."""
        self._prepare(_abi.QUESTION_HIGHLIGHTS, progress=progress)
        return get_text(lib.table_longest_mates, self._handle).splitlines()

    def play(self, fen: str | Board, move: Move | str) -> str:
        """The FEN after a move, which may be text in coordinate or algebraic form."""
        text = encode(move.uci if isinstance(move, Move) else move, "a move")
        return get_text(lib.table_play, self._handle, fen_text(fen), text)

    def __reduce__(self) -> NoReturn:
        refuse_copy("a Table", "share it, or save it and open the file")

    def __repr__(self) -> str:
        files, ranks = self.board
        return f"<Table {get_text(lib.table_legend, self._handle)} on {files}x{ranks}>"


def _counts(found: _abi.Counts) -> Counts | None:
    counts = Counts(
        white_legal=found.white_legal,
        white_won=found.white_won,
        black_legal=found.black_legal,
        black_lost=found.black_lost,
    )
    return counts if counts.black_legal else None


def _plies(found: _abi.Probe | _abi.TableMove) -> int | None:
    return None if Result(found.result) is Result.DRAW else found.plies


def _move(found: _abi.TableMove, category: Category | None = None) -> Move:
    uci = found.text.decode()
    san = found.algebraic.decode()
    result = Result(found.result)
    return Move(uci=uci, san=san, result=result, plies=_plies(found), category=category)
