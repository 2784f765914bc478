// What the user has chosen, and the short names that this page gives to the API's answers.

/** @import * as Api from "../lib/types.js" */

/** @typedef {Required<Api.Material> & Api.EndgameRules} Material */
/** @typedef {{side: Api.Color, mate_in?: number, longest?: boolean, fifty_move_rule: boolean}} Terms */

/** @typedef {Api.NamedPiece} Named */
/** @typedef {(piece: Named & {letter?: string}, color?: Api.Color) => SVGElement} Draw makes a piece's picture */
/** @typedef {Api.PieceDiagram & {letter?: string, color?: Api.Color}} Diagram */
/** @typedef {Api.TableStats} Stats */
/** @typedef {Api.EndgameTurn} Turn */
/** @typedef {Api.EndgameView} View */

export {};
