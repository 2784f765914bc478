// Where the graph's badges go, so that none hides another.

/** In pixels. */
export const BADGE = { width: 20, height: 14 };

/**
 * Gives each badge the free row that is nearest to its wish, highest rank first. One that finds none is left out.
 * @template {{x: number, y: number, rank: number}} Badge its middle
 * @param {Badge[]} wishes
 * @param {number} width
 * @param {number} height
 * @returns {Badge[]}
 */
export function placeBadges(wishes, width, height) {
  const count = Math.floor(height / BADGE.height);
  const rows = Array.from({ length: count }, (_, row) => ((row + 0.5) * height) / count);
  /** @type {Badge[]} */
  const placed = [];
  for (const wish of wishes.toSorted((a, b) => b.rank - a.rank)) {
    const x = Math.min(Math.max(wish.x, BADGE.width / 2), width - BADGE.width / 2);
    const neighbours = placed.filter((other) => Math.abs(other.x - x) < BADGE.width);
    const free = rows.filter((row) => neighbours.every((other) => other.y !== row));
    const [y] = free.sort((a, b) => Math.abs(a - wish.y) - Math.abs(b - wish.y));
    if (y !== undefined) placed.push({ ...wish, x, y });
  }
  return placed;
}
