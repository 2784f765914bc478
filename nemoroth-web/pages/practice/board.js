// The board of a king ending. It offers the moves that the server lists, and asks it about any other.

import { Caption } from "../board/caption.js";
import { Grid } from "../grid/grid.js";
import { h } from "../lib/dom.js";
import { capital } from "../lib/words.js";
import { KING, menOf, nameOf } from "./artwork.js";
import { worded } from "./commentary.js";
import { openPromotion } from "./promotion.js";

/** @import { Color, EndgameRules } from "../lib/types.js" */
/** @import { Draw, Named, Stats, View } from "./types.js" */

export class EndgameBoard {
  caption = new Caption();
  /** @type {View | undefined} */
  #view;
  /** @type {string | undefined} */
  #selected;
  #movable = false;
  #distances = false;
  /** @type {string | undefined} the move that the user has carried out already */
  #dragged;
  /** @type {HTMLElement | undefined} */
  #promotion;
  #legend;
  #promotions;
  #rules;
  #draw;

  /**
   * @param {Stats} stats
   * @param {EndgameRules} rules
   * @param {Draw} draw
   * @param {(move: string) => unknown} onMove
   */
  constructor(stats, rules, draw, onMove) {
    const [files, ranks] = stats.board.split("x").map(Number);
    this.#legend = menOf(stats);
    this.#promotions = stats.promotions;
    this.#rules = rules;
    this.#draw = draw;
    this.grid = new Grid({ files, ranks });
    this.element = h("div", { class: "board" }, this.grid.element, h("div", { class: "under" }, this.caption.element));
    /**
     * @param {string | undefined} move
     * @param {boolean} dragged
     */
    const attempt = (move, dragged) => {
      this.#dragged = dragged ? move : undefined;
      this.#select();
      const choices = this.#view?.moves.filter(({ from, to }) => this.#movable && from + to === move) ?? [];
      return choices.length > 1 ? this.#askPromotion(choices, onMove) : move && onMove(choices[0]?.move ?? move);
    };
    this.grid.handlers = {
      activate: (square) => {
        const isToSelect = this.#isOwn(square) || (!this.#isOwn(this.#selected) && this.#manOn(square));
        if (square !== this.#selected && isToSelect) return this.#pick(square);
        return attempt(this.#selected && square !== this.#selected ? this.#selected + square : undefined, false);
      },
      grab: (square) => {
        // A click that slips on a piece to be taken is still a click.
        if (this.#view?.moves.some((move) => move.from === this.#selected && move.to === square)) return false;
        this.#pick(square);
        return true;
      },
      drop: (from, to) => to !== from && attempt(to ? from + to : undefined, true),
      cancel: () => this.#select(),
    };
  }

  /**
   * @param {View["moves"]} moves of one man to one square
   * @param {(move: string) => unknown} onMove
   */
  #askPromotion(moves, onMove) {
    const man = this.#manOn(moves[0]?.from);
    if (!man || !moves[0]) return;
    const rank = (/** @type {View["moves"][number]} */ move) => this.#promotions.findIndex(({ letter }) => letter === move.promotion);
    // Declining to promote comes last.
    const place = (/** @type {View["moves"][number]} */ move) => (move.promotion ? rank(move) : this.#promotions.length);
    const choices = moves.toSorted((a, b) => place(a) - place(b)).map((move) => {
      const piece = this.#promotions[rank(move)] ?? man.piece;
      return { piece, picture: this.#draw(piece, man.color), choose: () => onMove(move.move) };
    });
    this.#promotion = openPromotion(this.grid, moves[0].to, choices);
    this.caption.say([h("b", {}, `Choose what the ${nameOf(man.piece)} becomes.`)]);
  }

  flip() {
    this.#select(this.#selected);
    this.grid.setFlipped(!this.grid.flipped);
  }

  /**
   * @param {View} view
   * @param {boolean} movable
   */
  show(view, movable) {
    const last = view.played.at(-1);
    const follows = this.#view?.game.fen === view.game.fen && this.#view.played.length + 1 === view.played.length;
    this.#view = view;
    this.#movable = movable && view.endings.length === 0;
    this.grid.mark("movable", view.pieces.map((man) => man.square).filter((square) => this.#isOwn(square)));
    this.grid.mark("from", [last?.from]);
    this.grid.mark("to", [last?.to]);
    this.grid.mark("check", view.pieces.filter((man) => view.check && man.kind === "K" && man.color === view.turn).map((man) => man.square));
    this.grid.arrows("hint", []);
    this.caption.say([]);
    this.#select();
    if (follows && last && last.move !== this.#dragged) this.grid.slide(this.grid.cell(last.to).querySelector(".figure"), last.from, last.to);
    this.#dragged = undefined;
  }

  /** @param {boolean} shown whether the selected piece's squares say how far mate is */
  showDistances(shown) {
    this.#distances = shown;
    this.#select(this.#selected);
  }

  /** @param {string | undefined} square */
  #manOn(square) {
    const man = this.#view?.pieces.find((one) => one.square === square);
    return man && { color: man.color, piece: this.#legend.find((one) => one.letter === man.kind) ?? KING };
  }

  /** @param {string | undefined} square */
  #isOwn(square) {
    return this.#movable && this.#manOn(square)?.color === this.#view?.turn;
  }

  /** @param {string} square */
  #pick(square) {
    const man = this.#manOn(square);
    this.#select(square);
    if (man) this.caption.say([h("b", {}, `${capital(man.color)} ${nameOf(man.piece)} on ${square}. `), this.#movesOf(man)]);
  }

  /** @param {{color: Color, piece: Named}} man */
  #movesOf({ color, piece }) {
    const otherKing = piece === KING && this.#rules[`${color}_king`];
    if (otherKing) return `It moves as ${otherKing}.`;
    return piece.name === "pawn" ? "" : `It moves as ${piece.betza} in Betza notation.`;
  }

  /** @param {string} [square] */
  #select(square) {
    if (this.#promotion) this.caption.say([]);
    this.#promotion?.remove();
    this.#promotion = undefined;
    this.#selected = square;
    const moves = this.#view?.moves.filter((move) => this.#movable && move.from === square) ?? [];
    this.grid.mark("selected", [square]);
    this.grid.mark("target", moves.map((move) => move.to));
    this.grid.draw((at) => this.#content(at, this.#distances ? moves.find((move) => move.to === at) : undefined));
  }

  /**
   * @param {string} square
   * @param {View["moves"][number] | undefined} move
   */
  #content(square, move) {
    const man = this.#manOn(square);
    const isBest = move && this.#view && worded(move) === worded(this.#view.moves[0] ?? move);
    const result = move?.category === "win" || move?.category === "loss" ? move.category : "draw";
    const label = [man && `${man.color} ${nameOf(man.piece)}`, move && worded(move).toLowerCase(), isBest && "best"].filter(Boolean).join(", ");
    const build = () => [
      man && this.#draw(man.piece, man.color),
      move && h("span", { class: `distance ${isBest ? "best" : result}` }, result === "draw" ? "½" : String(move.mate_in)),
    ];
    return { key: label, label, build };
  }
}
