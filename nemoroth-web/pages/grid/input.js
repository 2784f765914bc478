// Turns clicks, drags and keys on a grid into calls of its handlers.

/** @import { Grid } from "./grid.js" */
/** @import { Arrow } from "./arrows.js" */

/** How many pixels a press must travel to be a drag. */
const SLACK = 5;

/** @type {Record<string, [number, number]>} */
export const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {Grid} grid
 * @param {PointerEvent} event
 */
function squareUnder(grid, { clientX, clientY }) {
  const { left, top, width, height } = grid.element.getBoundingClientRect();
  return grid.squareAt(Math.floor(((clientX - left) / width) * grid.files), Math.floor(((clientY - top) / height) * grid.ranks));
}

/**
 * Follows one press until it ends. A press that the browser takes over ends on no square.
 * @param {Grid} grid
 * @param {(event: PointerEvent) => void} move
 * @param {(square: string | null, released: boolean) => unknown} end
 */
function follow(grid, move, end) {
  const press = new AbortController();
  /** @param {PointerEvent} event */
  const finish = (event) => {
    if (!event.isPrimary) return;
    press.abort();
    const released = event.type === "pointerup";
    end(released ? squareUnder(grid, event) : null, released);
  };
  addEventListener("pointermove", (event) => event.isPrimary && move(event), { signal: press.signal });
  addEventListener("pointerup", finish, { signal: press.signal });
  addEventListener("pointercancel", finish, { signal: press.signal });
}

/**
 * The figure whose middle is nearest, since the boxes of a crowd overlap.
 * @param {HTMLElement} cell
 * @param {PointerEvent} event
 */
function figureUnder(cell, { clientX, clientY }) {
  const distance = (/** @type {Element} */ figure) => {
    const { x, y, width, height } = figure.getBoundingClientRect();
    return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
  };
  const figures = /** @type {SVGElement[]} */ ([...cell.querySelectorAll(".figure")]);
  return figures.sort((a, b) => distance(a) - distance(b))[0];
}

/**
 * @param {Grid} grid
 * @param {PointerEvent} down
 * @param {string} from
 */
function press(grid, down, from) {
  const figure = figureUnder(grid.cell(from), down);
  /** @type {DOMRect | null | undefined} where the dragged figure was; `null` if it may not be dragged */
  let home;
  /** @param {PointerEvent} event */
  const move = (event) => {
    if (!figure) return;
    if (home === undefined && Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > SLACK) {
      figure.getAnimations().forEach((animation) => animation.finish());
      home = grid.handlers.grab?.(from, figure) ? figure.getBoundingClientRect() : null;
    }
    if (!home) return;
    figure.classList.add("dragged");
    figure.style.translate = `${event.clientX - home.x - home.width / 2}px ${event.clientY - home.y - home.height / 2}px`;
    grid.mark("over", [squareUnder(grid, event)]);
  };
  follow(grid, move, async (to, released) => {
    if (!home || !figure) return to === from && grid.handlers.activate?.(from);
    grid.mark("over", []);
    try {
      return released && (await grid.handlers.drop?.(from, to));
    } finally {
      figure.classList.remove("dragged");
      figure.style.translate = "";
    }
  });
}

/**
 * The left button clicks and drags. The right one draws the user's own arrows, which a left click clears.
 * @param {Grid} grid
 * @param {HTMLElement} surface
 */
export function listenToPointer(grid, surface) {
  /** @type {Arrow[]} */
  let own = [];
  surface.addEventListener("contextmenu", (event) => event.preventDefault());
  // A click leaves the keyboard with the page, whose arrow keys step through the game.
  surface.addEventListener("mousedown", (event) => event.preventDefault());
  surface.addEventListener("pointerdown", (event) => {
    const from = squareUnder(grid, event);
    if (!from || !event.isPrimary) return;
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    if (event.button === 0) {
      grid.arrows("own", (own = []));
      press(grid, event, from);
    } else if (event.button === 2) {
      follow(grid, () => {}, (to) => {
        if (!to) return;
        const others = own.filter((arrow) => arrow.from !== from || arrow.to !== to);
        own = others.length < own.length ? others : [...own, { from, to, kind: "own" }];
        grid.arrows("own", own);
      });
    }
  });
}

/**
 * Tab enters the grid, arrow keys walk it, and Enter or Space is a click.
 * @param {Grid} grid
 * @param {HTMLElement} surface
 */
export function listenToKeys(grid, surface) {
  surface.addEventListener("focusin", (event) => {
    surface.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
    /** @type {HTMLElement} */ (event.target).tabIndex = 0;
  });
  surface.addEventListener("keydown", (event) => {
    const square = /** @type {HTMLElement} */ (event.target).dataset.square;
    const step = STEPS[event.key];
    if (!square || event.altKey || event.ctrlKey || event.metaKey) return;
    if (step) {
      const { x, y } = grid.place(square);
      grid.cell(grid.squareAt(x + step[0], y + step[1]) ?? square).focus();
    } else if (event.key === "Enter" || event.key === " ") grid.handlers.activate?.(square);
    else return;
    event.preventDefault();
  });
  grid.element.addEventListener("cancel", () => grid.handlers.cancel?.());
}

/**
 * Makes Escape reach every grid in a scope, wherever in it the focus is.
 * @param {Document | HTMLElement} scope
 */
export function cancelOnEscape(scope) {
  scope.addEventListener("keydown", (event) => {
    if (/** @type {KeyboardEvent} */ (event).key !== "Escape") return;
    for (const grid of scope.querySelectorAll(".grid")) grid.dispatchEvent(new Event("cancel"));
  });
}
