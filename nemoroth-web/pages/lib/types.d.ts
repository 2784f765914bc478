// The requests and answers of the API. A square is as in "e4", and a move as in "e1d3".

/** Each call by its name. */
export interface Calls {
  position: Call<GameRequest, View>;
  /** `move` may be in any written form. */
  move: Call<GameRequest & { move: string }, View>;
  diagram: Call<GameRequest & { flip?: boolean }, { svg: string; margin: number; square: number }>;
  setup: Call<SetupWish, CheckedSetup>;
  rules: Call<object, RuleList>;
  /** `text` is a FEN or games, and `game` counts from 1. */
  read: Call<{ text: string; game?: number; rules?: string }, Read>;
  write: Call<PartialRecord, { pgn: string; record: GameRecord }>;
  /** With `level` or `elo`, `best` is the move of an opponent of that strength. */
  analyse: Call<GameRequest & SearchLimits & EngineOptions, Analysis, Analysis>;
  /** Whether the side that has just moved should offer to resign. */
  resignation: Call<GameRequest, { offered: boolean }>;
  /** `games` come latest first. `elo` is null if none of them counts. */
  "suggest-level": Call<{ games: PastGame[] }, { elo: number | null; games: number }>;
  solve: Call<GameRequest & Effort & { within?: number; quick?: boolean; first_moves?: boolean }, Solution, Solution>;
  why: Call<GameRequest & Effort, Why>;
  /** Without a `move`, the best move is explained. `algebraic` names the moves of `line`. */
  reason: Call<GameRequest & Effort & { move?: string; depth?: number }, Reason & { fen: string; algebraic: string[] }>;
  book: Call<GameRequest, Book>;
  review: Call<ReviewRequest, Review & { record: GameRecord }, { done: number; total: number }>;
  /** Judges `move` in the place of the mistake at `ply`, by the review in the record's notes. */
  "review-try": Call<PartialRecord & { ply: number; move: string }, { verdict: "right" | "played" | "wrong"; reason: Reason | null }>;
  /** `progress` and `line` are those of the last answer. With no `line`, the next one begins. */
  drill: Call<{ text: string; side?: Color; progress?: DrillProgress; line?: DrillLine; move?: string; hint?: boolean; restart?: boolean }, Drilled>;
  lessons: Call<object, { lessons: Lesson<Step>[]; strategy: Lesson<StrategyStep>[] }>;
  "strategy-task": Call<{ lesson: string; step: number; moves?: string[] }, TaskStanding>;
  /** With no `kind` and no `number`, it lists only wins. */
  puzzles: Call<PuzzleFilter, { puzzles: Puzzle[] }>;
  "puzzle-next": Call<PuzzleFilter & { attempts?: PuzzleAttempt[] }, NextPuzzle>;
  "puzzle-move": Call<{ number: number; moves?: string[]; move: string }, { verdict: "solved" | "right" | "wrong"; reply: string | null }>;
  "puzzle-hint": Call<{ number: number; moves?: string[] }, { best: string }>;
  "endgame-pieces": Call<object, { pieces: NamedPiece[] }>;
  "endgame-piece": Call<{ piece: string; click?: GridClick }, PieceDiagram>;
  "endgame-list": Call<TableRequest, { pieces: PieceDiagram[]; letters: string[]; colors: Color[] }>;
  "endgame-stats": Call<TableRequest & MoveLimit, TableStats, TableProgress>;
  "endgame-zugzwangs": Call<TableRequest & { count?: number }, Zugzwangs, TableProgress>;
  "endgame-longest": Call<TableRequest & { count?: number }, LongestMates, TableProgress>;
  "endgame-diagram": Call<ChessPosition & { flip?: boolean }, { svg: string }>;
  "endgame-survey": Call<object, { alone: string[]; pairs: [string, string][] }>;
  "endgame-probe": Call<ChessPosition & EndgameRules & MoveLimit & { dtz?: boolean }, EndgameProbe, TableProgress>;
  "endgame-material": Call<ChessPosition & { rule?: "practical" | "fide"; search?: boolean }, MaterialVerdict, TableProgress>;
  "endgame-practice": Call<TableRequest & Game & PracticeTerms, EndgameView, TableProgress>;
}

export type Call<Request, Answer, Progress = never> = { request: Request; answer: Answer; progress: Progress };

export interface CallOptions<Progress = any> {
  /** Aborting it stops the work. */
  signal?: AbortSignal;
  progress?: (soFar: Progress) => void;
}

/** `reason` names the rule that an illegal move breaks. */
export type Refusal = { code: string; message: string; reason?: string };
export type Reply = { result?: any; error?: Refusal };
export type Send = (name: string, request: object, options: CallOptions) => Promise<Reply>;

// Positions

export type Color = "white" | "black";

/** A first position and the moves since; with neither, a new game. */
export type Game = { fen?: string; moves?: string[] };
/** `rules` replaces those of the FEN. */
export type GameRequest = Game & { rules?: string };

export interface Occupant {
  square: string;
  /** As in a FEN. */
  piece: string;
  /** Its upper-case letter. */
  kind: string;
  name: string;
  color: Color | null;
  statue: boolean;
  digesting: boolean;
  compelled: boolean;
}

export type Turn = { move: string; algebraic: string; kind: string; from: string; to: string };
export type Effect = { kind: string; piece: string | null; square: string; to: string | null; text: string };
export type Played = Turn & { effects: Effect[] };

export interface Scene {
  pieces: Occupant[];
  ichor: Record<string, number>;
  gazes?: Record<Color, string[]>;
  ranges?: Record<Color, string[]>;
}

export interface View extends Required<Scene> {
  game: Required<Game>;
  fen: string;
  turn: Color;
  move_number: number;
  rules: string;
  /** What one leap of the other side's Ghast would do to each side. */
  dangers: Record<Color, Danger[]>;
  /** Of the side to move. */
  compelled: { square: string; piece: string; on_ichor: boolean; crowded: boolean; ghast: string | null; text: string }[];
  outcome: { winner: Color; ending: string } | null;
  legal: Turn[];
  last: Played | null;
  before_last: Played | null;
  /** How each piece on the board moves, and what it does. */
  guide: Record<string, string>;
}

/** `rules` is as a FEN has them. */
export type RuleOption = { name: string; source: string; description: string; rules: string };
export type RuleList = { options: RuleOption[]; sets: RuleOption[] };

export type SetupWish = { fen?: string; pieces?: { square: string; piece: string }[]; ichor?: Record<string, number>; turn?: string; rules?: string };
export type CheckedSetup = Scene & { fen: string; turn: Color; rules: string; faults: string[]; position: View | null };

// Records

/** What a review has written at a node. `line` counts the plies of the better line that ends there. */
export interface ReviewNote {
  white_chance: number | null;
  winner: Color | null;
  mate_in: number | null;
  judgement: string | null;
  better: string | null;
  turning?: boolean;
  refutation?: string[];
  reason?: string[];
  lost: boolean;
  line: number | null;
  why: string[];
}

/** What a node's comments say. In a request, these count only where the comments are left out. */
export interface Readings {
  text?: string;
  text_before?: string;
  /** What `text` leaves out, as comments. */
  commands?: string[];
  /** In seconds. */
  clock?: number;
  /** From White's side. */
  eval?: { cp: number } | { mate: number };
  eval_depth?: number;
  arrows?: { tail: string; head: string; color: "green" | "red" | "yellow" | "blue" }[];
  review?: ReviewNote;
}

export type Notes = Readings & { move: string; algebraic: string; comments_before: string[]; comments: string[]; nags: number[] };

/** Node 0 is the start. Each other names an earlier one as its parent, and a node's first child continues its line. `twin` tells apart siblings that share a move. */
export interface GameRecord {
  fen: string;
  turn: Color;
  move_number: number;
  /** The PGN's lines that begin with `%`. */
  escapes?: string[];
  tags: [string, string][];
  /** The record's own result, which a mate on the board does not replace. */
  declared_result?: string;
  nodes: (Partial<Notes> & { parent: number; move: string; twin?: number; algebraic: string })[];
}

export type PartialRecord = GameRequest & { tags?: [string, string][]; nodes?: Partial<Notes & { parent: number; twin: number }>[] } & Partial<Pick<GameRecord, "turn" | "move_number" | "escapes" | "declared_result">>;
export type Listed = { text: string; tags: [string, string][]; plies: number; error: string | null; warnings: string[] };
export type Read = { record: GameRecord | null; review: Review | null; games: number; list: Listed[]; warnings: string[] };

// Drills

export type DrillProgress = { seed?: number; known?: string[]; missed?: Record<string, number> };
export type DrillLine = { fen: string; moves: string[]; slipped: boolean };
/** `name` has the move's number and mark. */
export type DrillStep = { move: string; name: string; comments: string[] };

export interface Drilled {
  side: Color;
  warnings: string[];
  tally: { lines: number; known: number; missed: number };
  progress: DrillProgress;
  /** Null once every line is known. */
  line: DrillLine | null;
  over: boolean;
  introduction: string;
  steps: DrillStep[];
  reply: { verdict: "right" | "another" | "left"; text: string; tried: DrillStep; expected: DrillStep[] } | null;
  hint: DrillStep[];
}

// Searches

/** `time` is another name for `seconds`. */
export type Effort = { seconds?: number; time?: number; nodes?: number };
/** In seconds. */
export type GameClock = { remaining: number; increment?: number; moves_to_go?: number };
export type SearchLimits = Effort & { depth?: number; mate?: number; clock?: GameClock; root_moves?: string[] };
export type EngineOptions = { lines?: number; level?: number; elo?: number; variety?: boolean; book?: boolean; seed?: number };
/** A person's game against the engine at a `level` or an `elo`. `forfeited` is who resigned or ran out of time. */
export type PastGame = GameRequest & { side: Color; level?: number; elo?: number; forfeited?: Color; helped?: boolean };
/** The limits hold for each position. `nodes` is one of them if it is a number. */
export type ReviewRequest = (PartialRecord | (GameRequest & Effort)) & Omit<Effort, "nodes"> & { depth?: number; variations?: boolean };

/** From the mover's side. */
export type Score = { cp?: number; mate?: number };

export type Line = { score: Score; winning_chance: number; pv: string[] };

export interface Analysis {
  fen: string;
  best: string | null;
  depth: number;
  nodes: number;
  seconds: number;
  lines: Line[];
  algebraic: string[][];
}

export interface Solution {
  fen: string;
  result: "win" | "loss" | "unknown";
  mate_in: number | null;
  shortest: boolean;
  no_win_within: number;
  pv: string[];
  algebraic: string[];
  first_moves: { within: number; winning: string[]; undecided: string[] } | null;
  nodes: number;
  seconds: number;
}

export interface Why extends Pick<Solution, "fen" | "result" | "mate_in" | "pv" | "algebraic"> {
  /** What the opponent would play if it were its turn, with the opponent's score. */
  threat: Line | null;
  doomed: string[];
  sentences: string[];
}

/** `flights` has, under the square of each frightened piece, the squares to which it could flee. */
export type Danger = { leap: string; trapped: string[]; flights: Record<string, string[]> };

export type Branch = "line" | "alternative";

/** It holds after `ply` moves of the `branch` and, if there is a `threat`, a pass and those moves. */
export type Fact = { kind: string; branch: Branch; ply: number; threat: string[]; piece: string | null; square: string | null; squares: string[] };

/** A move explained. Scores are its player's. */
export interface Reason {
  best: string;
  /** The move, and what follows it up to the point. */
  line: string[];
  /** Empty where there is no plain reason. */
  facts: Fact[];
  /** The verdict, and then the reason. */
  sentences: string[];
  score: Score;
  best_score: Score;
  judgement: string | null;
  /** The best of the other moves, and what follows it up to the point. */
  alternative: string[];
  /** Item N is what to draw after N moves, as in `Ge1d3` and `Rd4`. */
  arrows: Record<Branch, string[][]>;
}

/** `algebraic` has each line under its first move. */
export type Book = { fen: string; score: Score | null; proved: Line[]; estimated: Line[]; unjudged: number; algebraic: Record<string, string[]> };

export type Ply = { move: string | null; white_chance: number; winner: Color | null; mate_in?: number | null; judgement: string | null; better?: string[] | null };
/** `refutation` begins with the opponent's reply. A review that was saved in version 1 or 2 has no reasons. */
export type TurningPoint = { ply: number; color: Color; refutation: string[]; reason: Reason | null };
export type Review = { fen: string; turning_points?: TurningPoint[]; plies: Ply[]; lost_after: number | null; why?: string[] };

// Lessons and puzzles

export type Step = { fen: string; text: string; task: string; done: string; star: string | null; overlay: "gazes" | "ranges" | null; solutions: string[] };
export type StrategyStep = Omit<Step, "star" | "solutions"> & { marks: string[]; moves: number };
export type Lesson<Kind = Step | StrategyStep> = { id: string; title: string; summary: string; emblem: string | null; steps: Kind[] };
export type TaskStanding = { verdict: "open" | "solved" | "wrong"; line: string[]; reason: string | null; trapped: string[]; best: string | null };
export type PuzzleKind = "win" | "defence" | "officer";
/** `mate_in` is null unless the kind is "win". */
export type Puzzle = { number: number; level: number; fen: string; turn: Color; kind: PuzzleKind; within: number; mate_in: number | null; themes: string[]; pv: string[] };
export type PuzzleFilter = { number?: number; kind?: PuzzleKind | "any"; mate_in?: number; theme?: string; level?: number };
export type PuzzleAttempt = { number: number; result: "solved" | "failed" | "skipped" };
/** `level` is the solver's, and `failed` has the numbers of the puzzles that will come back. */
export type NextPuzzle = { puzzle: Puzzle | null; level: number; failed: number[] };

// The endgame lab

/** The pieces beside the kings, with "vs" before Black's, and a board such as "10x8". */
export type Material = { pieces: string[]; board?: string };
/** `promote` is another name for `promotions`. */
export type EndgameRules = { stalemate?: "draw" | "win"; white_king?: string; black_king?: string; promotions?: string; promote?: string } & PromotionRules;
export type PromotionRules = { pawn?: "chess" | "shatranj" | "makruk" | "berolina"; promoting?: string; promotion_zone?: number; optional_promotion?: boolean };
export type TableRequest = { pieces: string[]; board?: string | [number, number] } & EndgameRules;
/** How many moves without a capture or a pawn move draw the game; 50 by default. */
export type MoveLimit = { move_limit?: number | "none" };
export type PracticeTerms = { seed?: number; mate_in?: number; longest?: boolean; fifty_move_rule?: boolean; rule?: "practical" | "fide" };
export type NamedPiece = { name: string | null; betza: string; note?: string | null };
export type Mode = "both" | "move" | "capture";
export type Ray = { squares: [number, number][]; range: number | null; mode: Mode; lame: boolean; special: "hop" | "bent" | null };
export type PieceDiagram = NamedPiece & { radius: number; rays: Ray[] };
export type GridClick = { square: [number, number]; tool: "leap" | "slide" | "erase"; range?: number | null; mode?: Mode; symmetry?: "all" | "mirror" | "none" };

export type TableProgress = { mate_in: number; won: number };
/** The cursed wins and blessed losses are the parts of the wins and losses that the move limit draws. */
export type Counts = { white_legal: number; white_won: number; black_legal: number; black_lost: number; quiet_legal: number; quiet_won: number; white_cursed: number; black_blessed: number; quiet_cursed: number };

export type Lettered = NamedPiece & { letter: string };

export interface TableStats extends Counts {
  board: string;
  pieces: string[];
  legend: Lettered[];
  defenders: Lettered[];
  promotions: Lettered[];
  outlook: string;
  outlook_text: string;
  outlook_without_limit: string;
  outlook_without_limit_text: string;
  black_outlook: string | null;
  winner: Color | null;
  winner_text: string;
  winner_without_limit_text: string;
  move_limit: number | null;
  black_cursed: number;
  white_blessed: number;
  white_lost: number;
  black_won: number;
  black_longest_mate: number | null;
  longest_mate: number | null;
  longest_loss: number | null;
  checkmates: number;
  stalemates: number;
  wins: number[];
  losses: number[];
  like_colors: Counts | null;
  unlike_colors: Counts | null;
  dark_squares: Counts | null;
  light_squares: Counts | null;
}

export type TableValue = Pick<Worth, "result" | "plies" | "mate_in">;
/** `total` also counts those that are not listed. */
export type Zugzwangs = { legend: Record<string, string>; total: number; positions: string[]; values: { white_to_move: TableValue; black_to_move: TableValue }[] };
export type LongestMates = { legend: Record<string, string>; mate_in: number | null; total: number; mates: { fen: string; pv: string[]; line: string; pgn: string }[] };

export type EndgameTurn = Omit<Turn, "kind"> & { promotion: string | null };
export type Category = "win" | "cursed_win" | "draw" | "blessed_loss" | "loss";
/** `category` and `dtz` are under the move limit, and the rest without it. */
export type Worth = { result: "win" | "loss" | "draw"; plies: number | null; mate_in: number | null; category: Category; dtz: number | null };

/** `legend` defines the FEN's fairy letters, as in `{ A: "BN" }`. */
export type ChessPosition = { fen: string; legend?: Record<string, string> };

export interface EndgameProbe extends Worth {
  fen: string;
  move_limit: number | null;
  best: string | null;
  pv: string[];
  moves: ({ move: string; algebraic: string } & Worth)[];
}

export interface MaterialVerdict {
  verdict: "dead" | "unforceable" | "sufficient";
  draw: boolean;
  white_can_mate: boolean;
  black_can_mate: boolean;
  memory_needed_mb: number | null;
  assumed: boolean;
  checkmate: boolean;
}

export interface EndgameView extends Worth {
  game: Required<Game>;
  fen: string;
  turn: Color;
  pieces: { square: string; kind: string; color: Color }[];
  check: boolean;
  short_of_moves: boolean;
  endings: string[];
  best: string | null;
  moves: (EndgameTurn & Worth)[];
  played: (EndgameTurn & { judgement: string; remark: string; better: string | null })[];
}
