"""nemoroth.h in ctypes, without the prefix. generate_abi.py writes this file."""

# fmt: off
# ruff: noqa: E501, RUF012

import ctypes as c
from ctypes import POINTER as P
from enum import IntEnum

from ._library import Growing, Handle, declare
from ._library import lib as lib

VERSION_NUMBER = 1000
NO_MOVE_LIMIT = 4294967295
FOREVER = 4294967295
PLANES = 32
MOVE_INDICES = 4224
MAX_MOVES = 256
MAX_EFFECTS = 256
MAX_MOVE_TEXT = 16
NO_SQUARE = 64
STATE_STATUE = 1
STATE_DIGESTING = 2
MAX_PIECES = 96
MAX_FEN = 768
MAX_RECORD_BYTES = 16777216
RULES_STRICT_FLIGHT = 1
REASON_NONE = 0
REASON_GAME_OVER = 1
REASON_NO_PIECE = 2
REASON_NONE_REACHES = 3
REASON_OPPONENTS_PIECE = 4
REASON_IMMOBILE = 5
REASON_OUT_OF_REACH = 6
REASON_OCCUPIED = 7
REASON_INEDIBLE = 8
REASON_ICHOR = 9
REASON_APPROACHES_GHAST = 10
REASON_KEEPS_DISTANCE = 11
REASON_PASSES_GAZE = 12
REASON_NOTHING_TO_PUSH = 13
REASON_SAVES_NOTHING = 14
REASON_REPETITION = 15
REASON_OTHER_POSITION = 16
REASON_GAME_TOO_LONG = 17
COLOR_WHITE = 0
COLOR_BLACK = 1
COLOR_NONE = 2
KIND_BASILISK = 0
KIND_GHAST = 1
KIND_LEAF_PILE = 2
KIND_GO_AWAY = 3
KIND_FIEND = 4
KIND_HUMAN = 5
KIND_ZOMBIE = 6
KIND_MUMMY = 7
KIND_NONE = 8
EFFECT_KIND_MOVED = 0
EFFECT_KIND_SCREAMED = 1
EFFECT_KIND_PUSHED = 2
EFFECT_KIND_PUSHED_OFF = 3
EFFECT_KIND_ENGULFED = 4
EFFECT_KIND_DESTROYED = 5
EFFECT_KIND_MUMMY_LEFT = 6
EFFECT_KIND_MUMMIES_MERGED = 7
EFFECT_KIND_PROMOTED = 8
EFFECT_KIND_DISSOLVED = 9
EFFECT_KIND_PETRIFIED = 10
EFFECT_KIND_ICHOR_LAID = 11
EFFECT_KIND_ICHOR_DRIED = 12
BRANCH_LINE = 0
BRANCH_ALTERNATIVE = 1
FACT_KIND_TRAPPED = 0
FACT_KIND_STALEMATED = 1
FACT_KIND_ENGULFED = 2
FACT_KIND_DESTROYED = 3
FACT_KIND_PETRIFIED = 4
FACT_KIND_PUSHED_OFF = 5
FACT_KIND_DISSOLVED = 6
FACT_KIND_PROMOTED = 7
FACT_KIND_GHAST_PUSHED = 8
FACT_KIND_FRIGHTENS = 9
FACT_KIND_FLIGHT_TAKEN = 10
FACT_KIND_STOPPED = 11
FACT_KIND_ONLY_MOVE = 12
ENDING_NONE = 0
ENDING_CHECKMATE = 1
ENDING_STALEMATE = 2
DIAGRAM_SVG = 0
DIAGRAM_TEXT = 1
DIAGRAM_ANSI = 2
COMMENT_AFTER = 0
COMMENT_BEFORE = 1
ARROW_COLOR_GREEN = 0
ARROW_COLOR_RED = 1
ARROW_COLOR_YELLOW = 2
ARROW_COLOR_BLUE = 3
MIRROR_FILES = 0
MIRROR_SIDES = 1
STEP_CONTINUES = 0
STEP_WON = 1
STEP_CUT_OFF = 2
REPLY_CONTINUE = 0
REPLY_STOP = 1
FATE_UNKNOWN = 0
FATE_WIN = 1
FATE_LOSS = 2
JUDGEMENT_NONE = 0
JUDGEMENT_INACCURACY = 1
JUDGEMENT_MISTAKE = 2
JUDGEMENT_BLUNDER = 3
TABLE_RESULT_DRAW = 0
TABLE_RESULT_WIN = 1
TABLE_RESULT_LOSS = 2
CATEGORY_DRAW = 0
CATEGORY_WIN = 1
CATEGORY_LOSS = 2
CATEGORY_CURSED_WIN = 3
CATEGORY_BLESSED_LOSS = 4
QUESTION_STATS = 0
QUESTION_PROBE = 1
QUESTION_MOVES = 2
QUESTION_DTZ = 3
QUESTION_DTZ_OF = 4
QUESTION_HIGHLIGHTS = 5
OUTLOOK_NEVER = 0
OUTLOOK_SELDOM = 1
OUTLOOK_SOMETIMES = 2
OUTLOOK_MOSTLY = 3
OUTLOOK_NEARLY_ALWAYS = 4
OUTLOOK_ON_LIKE_COLORS = 5
OUTLOOK_ON_UNLIKE_COLORS = 6
OUTLOOK_ON_DARK_SQUARES = 7
OUTLOOK_ON_LIGHT_SQUARES = 8
VERDICT_SUFFICIENT = 0
VERDICT_UNFORCEABLE = 1
VERDICT_DEAD = 2
DRAW_RULE_PRACTICAL = 0
DRAW_RULE_FIDE = 1
NO_MOVE = 0
ROOT = 0


class Status(IntEnum):
    OK = 0
    NULL_POINTER = 1
    BUFFER_TOO_SMALL = 2
    INVALID_UTF8 = 3
    OUT_OF_RANGE = 4
    BAD_STRUCT = 5
    OUT_OF_MEMORY = 6
    BUSY = 7
    NOT_FOUND = 8
    INTERNAL = 9
    TIMEOUT = 10
    CANCELLED = 11
    TOO_LARGE = 12
    UNREADABLE_FILE = 13
    UNWRITABLE_FILE = 14
    INVALID_POSITION = 20
    UNREADABLE_MOVE = 21
    AMBIGUOUS_MOVE = 22
    ILLEGAL_MOVE = 23
    INVALID_RECORD = 24
    INVALID_PIECE = 25
    NO_SUCH_MOVE = 26
    INVALID_NETWORK = 27
    INVALID_PROOF = 28
    INVALID_TABLE = 29
    PROTECTED_TAG = 30
    INVALID_BOOK = 31


class Analysis(Handle, free="analysis_free"): ...


class Batch(Handle, free="batch_free"): ...


class Engine(Handle, free="engine_free"): ...


class Error(Handle, free="error_free"): ...


class Explanation(Handle, free="explanation_free"): ...


class Game(Handle, free="game_free"): ...


class Graph(Handle, free="graph_free"): ...


class Record(Handle, free="record_free"): ...


class Records(Handle, free="records_free"): ...


class Review(Handle, free="review_free"): ...


class Solver(Handle, free="solver_free"): ...


class Table(Handle, free="table_free"): ...


class Tablebase(Handle, free="tablebase_free"): ...


class Why(Handle, free="why_free"): ...


class Summary(Growing):
    _fields_ = [
        ("size", c.c_size_t),
        ("best", c.c_uint32),
        ("line_count", c.c_uint32),
        ("depth", c.c_uint32),
        ("selective_depth", c.c_uint32),
        ("nodes", c.c_uint64),
        ("elapsed_us", c.c_uint64),
    ]


class Score(Growing):
    _fields_ = [
        ("size", c.c_size_t),
        ("mate", c.c_int32),
        ("centipawns", c.c_int32),
        ("winning_chance", c.c_double),
    ]


class Eval(Growing):
    _fields_ = [
        ("size", c.c_size_t),
        ("is_mate", c.c_uint32),
        ("mate", c.c_int32),
        ("centipawns", c.c_int32),
        ("depth", c.c_uint32),
    ]


class Arrow(c.Structure):
    _fields_ = [
        ("tail", c.c_uint8),
        ("head", c.c_uint8),
        ("color", c.c_uint8),
    ]


class TableOptions(Growing):
    _fields_ = [
        ("size", c.c_size_t),
        ("threads", c.c_uint32),
        ("memory_mb", c.c_uint32),
        ("white_king", c.c_char_p),
        ("black_king", c.c_char_p),
        ("promotions", c.c_char_p),
        ("stalemate_wins", c.c_size_t),
        ("move_limit", c.c_size_t),
        ("tablebase", c.c_char_p),
        ("pawn", c.c_char_p),
        ("promoting", c.c_char_p),
        ("promotion_zone", c.c_uint32),
        ("optional_promotion", c.c_uint32),
    ]


class TableReport(Growing):
    _fields_ = [
        ("size", c.c_size_t),
        ("mate_in", c.c_uint32),
        ("won", c.c_float),
        ("done", c.c_double),
    ]


class Material(Growing):
    _fields_ = [
        ("size", c.c_size_t),
        ("verdict", c.c_uint32),
        ("draw", c.c_uint32),
        ("white_can_mate", c.c_uint32),
        ("black_can_mate", c.c_uint32),
        ("memory_needed_mb", c.c_uint64),
        ("assumed", c.c_uint64),
    ]


class TableMove(c.Structure):
    _fields_ = [
        ("result", c.c_uint32),
        ("plies", c.c_uint32),
        ("from_file", c.c_uint8),
        ("from_rank", c.c_uint8),
        ("to_file", c.c_uint8),
        ("to_rank", c.c_uint8),
        ("text", c.c_char * 8),
        ("algebraic", c.c_char * 12),
    ]


class Probe(Growing):
    _fields_ = [
        ("size", c.c_size_t),
        ("result", c.c_uint32),
        ("plies", c.c_uint32),
        ("best", TableMove),
        ("category", c.c_uint32),
        ("dtz", c.c_int32),
    ]


class Counts(c.Structure):
    _fields_ = [
        ("white_legal", c.c_uint64),
        ("white_won", c.c_uint64),
        ("black_legal", c.c_uint64),
        ("black_lost", c.c_uint64),
    ]


class Stats(Growing):
    _fields_ = [
        ("size", c.c_size_t),
        ("files", c.c_uint32),
        ("ranks", c.c_uint32),
        ("longest_mate", c.c_int32),
        ("longest_loss", c.c_int32),
        ("white_legal", c.c_uint64),
        ("white_won", c.c_uint64),
        ("black_legal", c.c_uint64),
        ("black_lost", c.c_uint64),
        ("checkmates", c.c_uint64),
        ("stalemates", c.c_uint64),
        ("like_colors", Counts),
        ("unlike_colors", Counts),
        ("white_lost", c.c_uint64),
        ("black_won", c.c_uint64),
        ("quiet_legal", c.c_uint64),
        ("quiet_won", c.c_uint64),
        ("black_longest_mate", c.c_int32),
        ("outlook", c.c_uint32),
        ("white_cursed", c.c_uint64),
        ("black_blessed", c.c_uint64),
        ("black_cursed", c.c_uint64),
        ("white_blessed", c.c_uint64),
        ("quiet_cursed", c.c_uint64),
        ("move_limit", c.c_uint32),
        ("outlook_without_limit", c.c_uint32),
        ("dark_squares", Counts),
        ("light_squares", Counts),
        ("black_outlook", c.c_int32),
        ("winner", c.c_int32),
    ]


class Options(Growing):
    _fields_ = [
        ("size", c.c_size_t),
        ("hash_mb", c.c_uint32),
        ("lines", c.c_uint32),
        ("level", c.c_uint32),
        ("variety", c.c_uint32),
        ("seed", c.c_uint64),
        ("threads", c.c_uint64),
        ("book", c.c_uint64),
        ("elo", c.c_uint64),
    ]


class Limits(Growing):
    _fields_ = [
        ("size", c.c_size_t),
        ("depth", c.c_uint32),
        ("mate", c.c_uint32),
        ("nodes", c.c_uint64),
        ("time_ms", c.c_uint64),
        ("has_clock", c.c_uint32),
        ("moves_to_go", c.c_uint32),
        ("remaining_ms", c.c_uint64),
        ("increment_ms", c.c_uint64),
        ("root_moves", P(c.c_uint32)),
        ("root_move_count", c.c_size_t),
    ]


class Appraisal(Growing):
    _fields_ = [
        ("size", c.c_size_t),
        ("best", c.c_uint32),
        ("judgement", c.c_uint32),
        ("fact_count", c.c_size_t),
    ]


class Piece(c.Structure):
    _fields_ = [
        ("square", c.c_uint8),
        ("kind", c.c_uint8),
        ("color", c.c_uint8),
        ("state", c.c_uint8),
    ]


class Fact(Growing):
    _fields_ = [
        ("size", c.c_size_t),
        ("kind", c.c_uint32),
        ("branch", c.c_uint32),
        ("ply", c.c_uint32),
        ("piece", Piece),
        ("squares", c.c_uint64),
        ("threat_count", c.c_size_t),
        ("threat", c.c_uint32 * MAX_MOVES),
    ]


class Setup(Growing):
    _fields_ = [
        ("size", c.c_size_t),
        ("pieces", P(Piece)),
        ("piece_count", c.c_size_t),
        ("ichor", c.c_uint8 * 64),
        ("turn", c.c_uint32),
        ("move_number", c.c_uint32),
        ("rules", c.c_uint64),
    ]


class State(Growing):
    _fields_ = [
        ("size", c.c_size_t),
        ("turn", c.c_uint32),
        ("move_number", c.c_uint32),
        ("rules", c.c_uint32),
        ("plies", c.c_uint32),
        ("winner", c.c_uint32),
        ("ending", c.c_uint32),
    ]


class Effect(c.Structure):
    _fields_ = [
        ("piece", Piece),
        ("kind", c.c_uint8),
        ("to", c.c_uint8),
        ("reserved", c.c_uint16),
    ]


class Compelled(c.Structure):
    _fields_ = [
        ("piece", Piece),
        ("on_ichor", c.c_uint8),
        ("crowded", c.c_uint8),
        ("ghast", c.c_uint8),
        ("reserved", c.c_uint8),
    ]


class SolveLimits(Growing):
    _fields_ = [
        ("size", c.c_size_t),
        ("nodes", c.c_uint64),
        ("time_ms", c.c_uint64),
        ("within", c.c_uint64),
        ("quick", c.c_uint32),
        ("first_moves", c.c_uint32),
    ]


class Proof(Growing):
    _fields_ = [
        ("size", c.c_size_t),
        ("winner", c.c_uint32),
        ("mate_in", c.c_uint32),
        ("lines", c.c_uint64),
        ("positions", c.c_uint64),
    ]


class ReviewReport(Growing):
    _fields_ = [
        ("size", c.c_size_t),
        ("done", c.c_size_t),
        ("total", c.c_size_t),
    ]


class Ply(Growing):
    _fields_ = [
        ("size", c.c_size_t),
        ("white_chance", c.c_double),
        ("winner", c.c_uint32),
        ("mate_in", c.c_uint32),
        ("decisive", c.c_uint32),
        ("judgement", c.c_uint32),
        ("better_count", c.c_size_t),
        ("better", c.c_uint32 * MAX_MOVES),
    ]


class TurningPoint(Growing):
    _fields_ = [
        ("size", c.c_size_t),
        ("ply", c.c_uint32),
        ("color", c.c_uint32),
        ("refutation_count", c.c_size_t),
        ("refutation", c.c_uint32 * MAX_MOVES),
    ]


class Solution(Growing):
    _fields_ = [
        ("size", c.c_size_t),
        ("result", c.c_uint32),
        ("mate_in", c.c_uint32),
        ("shortest", c.c_uint32),
        ("no_win_within", c.c_uint32),
        ("nodes", c.c_uint64),
        ("elapsed_us", c.c_uint64),
        ("pv_count", c.c_size_t),
        ("winning_count", c.c_size_t),
        ("undecided_count", c.c_size_t),
        ("pv", c.c_uint32 * MAX_MOVES),
        ("winning", c.c_uint32 * MAX_MOVES),
        ("undecided", c.c_uint32 * MAX_MOVES),
    ]


TableProgress = c.CFUNCTYPE(c.c_int32, P(TableReport), c.c_void_p)
Progress = c.CFUNCTYPE(c.c_int32, Analysis, c.c_void_p)
ReviewProgress = c.CFUNCTYPE(c.c_int32, P(ReviewReport), c.c_void_p)
SolveProgress = c.CFUNCTYPE(c.c_int32, P(Solution), c.c_void_p)

declare("version_number", c.c_uint32)
declare("version", c.c_char_p)
declare("analysis_summary", c.c_int32, Analysis, P(Summary))
declare("analysis_score", c.c_int32, Analysis, c.c_size_t, P(Score))
declare("analysis_pv", c.c_int32, Analysis, c.c_size_t, P(c.c_uint32), c.c_size_t, P(c.c_size_t))
declare("analysis_copy", c.c_int32, Analysis, P(Analysis))
declare("record_text", c.c_int32, Record, c.c_size_t, c.c_char_p, c.c_size_t, P(c.c_size_t))
declare("record_set_text", c.c_int32, Record, c.c_size_t, c.c_char_p)
declare("record_clock", c.c_int32, Record, c.c_size_t, P(c.c_uint64))
declare("record_set_clock", c.c_int32, Record, c.c_size_t, P(c.c_uint64))
declare("record_eval", c.c_int32, Record, c.c_size_t, P(Eval))
declare("record_set_eval", c.c_int32, Record, c.c_size_t, P(Eval))
declare("record_arrows", c.c_int32, Record, c.c_size_t, P(Arrow), c.c_size_t, P(c.c_size_t))
declare("record_set_arrows", c.c_int32, Record, c.c_size_t, P(Arrow), c.c_size_t)
declare("batch_new", c.c_int32, Game, c.c_size_t, c.c_uint32, P(Batch), P(Error))
declare("batch_observe", c.c_int32, Batch, c.c_size_t, P(c.c_uint8), P(c.c_uint8))
declare("batch_observe_final", c.c_int32, Batch, c.c_size_t, P(c.c_uint8), P(c.c_uint8))
declare("batch_reset", c.c_int32, Batch)
declare("batch_step", c.c_int32, Batch, P(c.c_uint32), c.c_size_t, P(c.c_uint8), P(c.c_uint8), P(c.c_uint8), P(Error))
declare("batch_game", c.c_int32, Batch, c.c_size_t, P(Game))
declare("batch_final_game", c.c_int32, Batch, c.c_size_t, P(Game))
declare("engine_load_book", c.c_int32, Engine, c.c_char_p, P(Error))
declare("table_zugzwangs", c.c_int32, Table, c.c_char_p, c.c_size_t, P(c.c_size_t), P(Error))
declare("table_longest_mates", c.c_int32, Table, c.c_char_p, c.c_size_t, P(c.c_size_t), P(Error))
declare("table_winner_text", c.c_int32, Table, c.c_char_p, c.c_size_t, P(c.c_size_t), P(Error))
declare("table_pgn", c.c_int32, Table, c.c_char_p, c.c_char_p, c.c_size_t, P(c.c_size_t), P(Error))
declare("endgame_svg", c.c_int32, c.c_char_p, c.c_char_p, c.c_uint32, c.c_char_p, c.c_size_t, P(c.c_size_t), P(Error))
declare("survey_endings", c.c_int32, c.c_char_p, c.c_size_t, P(c.c_size_t), P(Error))
declare("table_save", c.c_int32, Table, c.c_char_p, P(Error))
declare("table_open", c.c_int32, c.c_char_p, P(TableOptions), P(Table), P(Error))
declare("table_prepare", c.c_int32, Table, c.c_uint32, c.c_char_p, TableProgress, c.c_void_p, P(c.c_uint64), P(Error))
declare("table_dtz", c.c_int32, Table, c.c_char_p, P(c.c_int32), P(Error))
declare("table_categories", c.c_int32, Table, c.c_char_p, P(c.c_uint32), c.c_size_t, P(c.c_size_t), P(Error))
declare("material_judge", c.c_int32, c.c_char_p, c.c_char_p, c.c_uint32, P(TableOptions), TableProgress, c.c_void_p, P(Material), P(Error))
declare("material_search", c.c_int32, c.c_char_p, c.c_char_p, c.c_uint32, P(TableOptions), TableProgress, c.c_void_p, P(Material), P(Error))
declare("betza_notes", c.c_int32, c.c_char_p, c.c_char_p, c.c_size_t, P(c.c_size_t), P(Error))
declare("named_pieces", c.c_int32, c.c_char_p, c.c_size_t, P(c.c_size_t))
declare("table_probe", c.c_int32, Table, c.c_char_p, P(Probe), P(Error))
declare("table_moves", c.c_int32, Table, c.c_char_p, P(TableMove), c.c_size_t, P(c.c_size_t), P(Error))
declare("table_mating_line", c.c_int32, Table, c.c_char_p, P(TableMove), c.c_size_t, P(c.c_size_t), P(Error))
declare("table_play", c.c_int32, Table, c.c_char_p, c.c_char_p, c.c_char_p, c.c_size_t, P(c.c_size_t), P(Error))
declare("table_won_position", c.c_int32, Table, c.c_uint32, c.c_uint64, c.c_char_p, c.c_size_t, P(c.c_size_t), P(Error))
declare("table_new", c.c_int32, P(c.c_char_p), c.c_size_t, c.c_uint32, c.c_uint32, P(TableOptions), TableProgress, c.c_void_p, P(Table), P(Error))
declare("table_for_position", c.c_int32, c.c_char_p, c.c_char_p, P(TableOptions), TableProgress, c.c_void_p, P(Table), P(Error))
declare("table_legend", c.c_int32, Table, c.c_char_p, c.c_size_t, P(c.c_size_t))
declare("table_board", c.c_int32, Table, P(c.c_uint32), P(c.c_uint32))
declare("table_stats", c.c_int32, Table, P(Stats))
declare("table_histogram", c.c_int32, Table, c.c_uint32, P(c.c_uint64), c.c_size_t, P(c.c_size_t))
declare("tablebase_open", c.c_int32, c.c_char_p, c.c_char_p, P(TableOptions), P(Tablebase), P(Error))
declare("tablebase_table", c.c_int32, Tablebase, c.c_char_p, TableProgress, c.c_void_p, P(Table), P(Error))
declare("tablebase_probe", c.c_int32, Tablebase, c.c_char_p, TableProgress, c.c_void_p, P(Probe), P(Error))
declare("engine_new", c.c_int32, P(Options), P(Engine), P(Error))
declare("engine_options", c.c_int32, Engine, P(Options))
declare("engine_set_options", c.c_int32, Engine, P(Options), P(Error))
declare("engine_clear", c.c_int32, Engine)
declare("engine_evaluate", c.c_int32, Engine, Game, P(Score))
declare("engine_analyse", c.c_int32, Engine, Game, P(Limits), Progress, c.c_void_p, P(Analysis), P(Error))
declare("engine_start", c.c_int32, Engine, Game, P(Limits), Progress, c.c_void_p, P(Error))
declare("engine_stop", c.c_int32, Engine)
declare("engine_wait", c.c_int32, Engine, c.c_uint32)
declare("engine_analysis", c.c_int32, Engine, P(Analysis))
declare("engine_report", c.c_int32, Engine, c.c_size_t, P(Analysis))
declare("status_message", c.c_char_p, c.c_int32)
declare("error_status", c.c_int32, Error)
declare("error_message", c.c_char_p, Error)
declare("error_reason", c.c_int32, Error)
declare("engine_explain", c.c_int32, Engine, Game, c.c_uint32, P(Limits), P(Explanation), P(Error))
declare("explanation_text", c.c_int32, Explanation, c.c_char_p, c.c_size_t, P(c.c_size_t))
declare("explanation_appraisal", c.c_int32, Explanation, P(Appraisal))
declare("explanation_score", c.c_int32, Explanation, P(Score))
declare("explanation_best_score", c.c_int32, Explanation, P(Score))
declare("explanation_moves", c.c_int32, Explanation, c.c_uint32, P(c.c_uint32), c.c_size_t, P(c.c_size_t))
declare("explanation_arrows", c.c_int32, Explanation, c.c_uint32, c.c_size_t, P(Arrow), c.c_size_t, P(c.c_size_t))
declare("explanation_fact", c.c_int32, Explanation, c.c_size_t, P(Fact))
declare("file_save", c.c_int32, c.c_char_p, c.c_char_p, c.c_size_t, c.c_char_p, c.c_size_t, P(Error))
declare("game_new", c.c_int32, c.c_char_p, c.c_uint32, P(Game), P(Error))
declare("game_from_setup", c.c_int32, P(Setup), P(Game), P(Error))
declare("game_copy", c.c_int32, Game, P(Game))
declare("game_state", c.c_int32, Game, P(State))
declare("game_start_fen", c.c_int32, Game, c.c_char_p, c.c_size_t, P(c.c_size_t))
declare("game_planes", c.c_int32, Game, P(c.c_uint8), c.c_size_t, P(c.c_size_t))
declare("game_planes_for", c.c_int32, Game, c.c_uint32, P(c.c_uint8), c.c_size_t, P(c.c_size_t))
declare("game_legal_mask", c.c_int32, Game, P(c.c_uint8), c.c_size_t, P(c.c_size_t))
declare("game_move_index", c.c_int32, Game, c.c_uint32, P(c.c_uint32))
declare("game_move_at", c.c_int32, Game, c.c_uint32, P(c.c_uint32))
declare("game_key", c.c_int32, Game, P(c.c_uint64))
declare("game_occurrences", c.c_int32, Game, P(c.c_uint32))
declare("game_mirror", c.c_int32, Game, c.c_uint32, P(Game))
declare("move_from", c.c_uint32, c.c_uint32)
declare("move_to", c.c_uint32, c.c_uint32)
declare("move_kind", c.c_uint32, c.c_uint32)
declare("move_text", c.c_int32, c.c_uint32, c.c_char_p, c.c_size_t, P(c.c_size_t))
declare("game_play", c.c_int32, Game, c.c_uint32, P(Error))
declare("game_undo", c.c_int32, Game, P(c.c_uint32))
declare("game_moves", c.c_int32, Game, P(c.c_uint32), c.c_size_t, P(c.c_size_t))
declare("game_legal_moves", c.c_int32, Game, P(c.c_uint32), c.c_size_t, P(c.c_size_t))
declare("game_find_move", c.c_int32, Game, c.c_uint32, c.c_uint32, c.c_uint32, P(c.c_uint32), P(Error))
declare("game_parse_move", c.c_int32, Game, c.c_char_p, P(c.c_uint32), P(Error))
declare("game_algebraic", c.c_int32, Game, c.c_uint32, c.c_char_p, c.c_size_t, P(c.c_size_t))
declare("game_algebraic_line", c.c_int32, Game, P(c.c_uint32), c.c_size_t, c.c_char_p, c.c_size_t, P(c.c_size_t))
declare("game_effects", c.c_int32, Game, c.c_uint32, P(Effect), c.c_size_t, P(c.c_size_t), P(Error))
declare("game_effects_text", c.c_int32, Game, c.c_uint32, c.c_char_p, c.c_size_t, P(c.c_size_t))
declare("engine_load_network", c.c_int32, Engine, c.c_char_p, P(Error))
declare("game_fen", c.c_int32, Game, c.c_char_p, c.c_size_t, P(c.c_size_t))
declare("game_pieces", c.c_int32, Game, P(Piece), c.c_size_t, P(c.c_size_t))
declare("game_occupants", c.c_int32, Game, c.c_uint32, P(Piece), c.c_size_t, P(c.c_size_t))
declare("game_ichor", c.c_int32, Game, c.c_uint32, P(c.c_uint32))
declare("game_gaze", c.c_int32, Game, c.c_uint32, P(c.c_uint64))
declare("game_range", c.c_int32, Game, c.c_uint32, P(c.c_uint64))
declare("game_compelled", c.c_int32, Game, c.c_uint32, P(Compelled), c.c_size_t, P(c.c_size_t))
declare("game_compelled_text", c.c_int32, Game, c.c_uint32, c.c_char_p, c.c_size_t, P(c.c_size_t))
declare("game_diagram", c.c_int32, Game, c.c_uint32, c.c_uint32, c.c_char_p, c.c_size_t, P(c.c_size_t))
declare("solver_proof_graph", c.c_int32, Solver, Game, P(SolveLimits), P(Graph), P(Error))
declare("graph_text", c.c_int32, Graph, c.c_char_p, c.c_size_t, P(c.c_size_t))
declare("proof_check", c.c_int32, c.c_char_p, P(Proof), P(Game), P(Error))
declare("records_new", c.c_int32, c.c_char_p, c.c_uint32, P(Records), P(Error))
declare("records_count", c.c_int32, Records, P(c.c_size_t))
declare("records_get", c.c_int32, Records, c.c_size_t, P(Record), P(Error))
declare("record_from_game", c.c_int32, Game, P(Record))
declare("record_game", c.c_int32, Record, P(Game))
declare("record_pgn", c.c_int32, Record, c.c_char_p, c.c_size_t, P(c.c_size_t))
declare("record_warning", c.c_int32, Record, c.c_size_t, c.c_char_p, c.c_size_t, P(c.c_size_t))
declare("record_tag_name", c.c_int32, Record, c.c_size_t, c.c_char_p, c.c_size_t, P(c.c_size_t))
declare("record_tag", c.c_int32, Record, c.c_char_p, c.c_char_p, c.c_size_t, P(c.c_size_t))
declare("record_set_tag", c.c_int32, Record, c.c_char_p, c.c_char_p)
declare("record_remove_tag", c.c_int32, Record, c.c_char_p)
declare("record_winner", c.c_int32, Record, P(c.c_uint32))
declare("record_set_winner", c.c_int32, Record, c.c_uint32)
declare("record_copy", c.c_int32, Record, P(Record))
declare("engine_review", c.c_int32, Engine, Record, P(Limits), ReviewProgress, c.c_void_p, P(Review), P(Error))
declare("engine_review_variations", c.c_int32, Engine, Record, P(Limits), ReviewProgress, c.c_void_p, P(Review), P(Error))
declare("review_from_notes", c.c_int32, Record, P(Review))
declare("review_ply", c.c_int32, Review, c.c_size_t, P(Ply))
declare("review_turning_point", c.c_int32, Review, c.c_size_t, P(TurningPoint))
declare("review_reason", c.c_int32, Review, c.c_size_t, P(Explanation))
declare("review_why", c.c_int32, Review, c.c_char_p, c.c_size_t, P(c.c_size_t))
declare("review_record", c.c_int32, Review, P(Record))
declare("rules_parse", c.c_int32, c.c_char_p, P(c.c_uint32), P(Error))
declare("rules_text", c.c_int32, c.c_uint32, c.c_char_p, c.c_size_t, P(c.c_size_t))
declare("rule_option_name", c.c_int32, c.c_size_t, c.c_char_p, c.c_size_t, P(c.c_size_t))
declare("rule_option_source", c.c_int32, c.c_size_t, c.c_char_p, c.c_size_t, P(c.c_size_t))
declare("rule_option_description", c.c_int32, c.c_size_t, c.c_char_p, c.c_size_t, P(c.c_size_t))
declare("solver_new", c.c_int32, c.c_uint32, P(Solver), P(Error))
declare("solver_set_threads", c.c_int32, Solver, c.c_uint32, P(Error))
declare("solver_solve", c.c_int32, Solver, Game, P(SolveLimits), SolveProgress, c.c_void_p, P(Solution), P(Error))
declare("solver_proof", c.c_int32, Solver, Game, P(SolveLimits), P(Record), P(Error))
declare("solver_stop", c.c_int32, Solver)
declare("record_move", c.c_int32, Record, c.c_size_t, P(c.c_uint32))
declare("record_parent", c.c_int32, Record, c.c_size_t, P(c.c_size_t))
declare("record_children", c.c_int32, Record, c.c_size_t, P(c.c_size_t), c.c_size_t, P(c.c_size_t))
declare("record_game_at", c.c_int32, Record, c.c_size_t, P(Game))
declare("record_add_line", c.c_int32, Record, c.c_size_t, P(c.c_uint32), c.c_size_t, P(c.c_size_t), P(Error))
declare("record_add_child", c.c_int32, Record, c.c_size_t, c.c_uint32, P(c.c_size_t), P(Error))
declare("record_promote", c.c_int32, Record, c.c_size_t)
declare("record_remove", c.c_int32, Record, c.c_size_t)
declare("record_comment", c.c_int32, Record, c.c_size_t, c.c_uint32, c.c_char_p, c.c_size_t, P(c.c_size_t))
declare("record_set_comment", c.c_int32, Record, c.c_size_t, c.c_uint32, c.c_char_p)
declare("record_nags", c.c_int32, Record, c.c_size_t, P(c.c_uint8), c.c_size_t, P(c.c_size_t))
declare("record_set_nags", c.c_int32, Record, c.c_size_t, P(c.c_uint8), c.c_size_t)
declare("solver_why", c.c_int32, Solver, Game, P(SolveLimits), P(Why), P(Error))
declare("why_text", c.c_int32, Why, c.c_char_p, c.c_size_t, P(c.c_size_t))
declare("why_solution", c.c_int32, Why, P(Solution))
declare("why_threat", c.c_int32, Why, P(c.c_uint32))
declare("why_doomed", c.c_int32, Why, P(c.c_uint64))
