// Where arcs go, in units that suit either layout. Words are counted from 0.

/** @typedef {{ head: number, dependent: number }} Ends */

/**
 * An arc for each word that has a head, with its `level` (from 1) and its `port`: how many
 * places from the head's centre it leaves, negative towards the start of the sentence.
 * @param {{ head: number | null }[]} words
 */
export function stackArcs(words) {
  const ends = words.flatMap(({ head }, at) => (head ? [{ head, dependent: at + 1 }] : []));
  return stack(ends, words.length, false);
}

/**
 * The same for a graph's added edges. A word may have several heads, so both ends have a port.
 * @param {Ends[]} edges @param {number} count
 */
export const stackEdges = (edges, count) => stack(edges, count, true);

/**
 * The shortest first. Each clears all the shorter ones that share a gap with it, or cross it.
 * @param {Ends[]} ends @param {number} count @param {boolean} hasEndPorts
 */
function stack(ends, count, hasEndPorts) {
  const arcs = ends
    .map((end, at) => {
      const [head, dependent] = [end.head - 1, end.dependent - 1];
      const [first, last] = [Math.min(head, dependent), Math.max(head, dependent)];
      return { at, head, dependent, first, last, level: 0, port: 0, endPort: 0 };
    })
    .sort((a, b) => a.last - a.first - (b.last - b.first));
  /** @type {number[]} */
  const skyline = Array(count).fill(0);
  for (const arc of arcs) {
    arc.level = 1 + Math.max(...skyline.slice(arc.first, arc.last));
    skyline.fill(arc.level, arc.first, arc.last);
  }

  // The longest arc leaves nearest the centre, so that a head's arcs never cross each other.
  /** @type {Record<number, number>[]} */
  const ports = skyline.map(() => ({ [-1]: 0, 1: 0 }));
  for (const arc of [...arcs].reverse()) {
    const side = Math.sign(arc.dependent - arc.head);
    arc.port = side * ++ports[arc.head][side];
    if (hasEndPorts) arc.endPort = -side * ++ports[arc.dependent][-side];
  }
  const fans = ports.map((sides) => Math.max(sides[-1], sides[1]));
  return { arcs, fans, height: Math.max(0, ...skyline) };
}
