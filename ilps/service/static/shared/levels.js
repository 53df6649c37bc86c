// Where arcs go, in units that suit either layout. Words are counted from 0.

/**
 * An arc for each word that has a head, with its `level` (from 1) and its `port`: how many
 * places from the head's centre it leaves, negative towards the start of the sentence.
 */
export function stackArcs(words) {
  const ends = words.map((word, dependent) => ({ dependent, head: word.head - 1 }));
  const attached = ends.filter(({ head }) => head >= 0);
  const { arcs, height } = stack(attached, words.length);

  // The longest arc leaves nearest the centre, so that a head's arcs never cross each other.
  const ports = noPorts(words.length);
  for (const arc of [...arcs].reverse()) {
    const side = Math.sign(arc.dependent - arc.head);
    arc.port = side * ++ports[arc.head][side];
  }
  return { arcs, fans: fansOf(ports), height };
}

/** The same for a graph's added edges. A word may have several heads, so both ends have a port. */
export function stackEdges(edges, count) {
  const ends = edges.map(({ head, dependent }, at) => ({
    at,
    head: head - 1,
    dependent: dependent - 1,
  }));
  const { arcs, height } = stack(ends, count);
  const ports = noPorts(count);
  for (const arc of [...arcs].reverse()) {
    const side = Math.sign(arc.dependent - arc.head);
    arc.port = side * ++ports[arc.head][side];
    arc.endPort = -side * ++ports[arc.dependent][-side];
  }
  return { arcs, fans: fansOf(ports), height };
}

/** The shortest first. Each clears all the shorter ones that share a gap with it, or cross it. */
function stack(ends, count) {
  const arcs = ends
    .map((arc) => ({
      ...arc,
      first: Math.min(arc.head, arc.dependent),
      last: Math.max(arc.head, arc.dependent),
    }))
    .sort((a, b) => a.last - a.first - (b.last - b.first));
  const skyline = Array(count).fill(0);
  for (const arc of arcs) {
    arc.level = 1 + Math.max(...skyline.slice(arc.first, arc.last));
    skyline.fill(arc.level, arc.first, arc.last);
  }
  return { arcs, height: Math.max(0, ...skyline) };
}

const noPorts = (count) => Array.from({ length: count }, () => ({ [-1]: 0, 1: 0 }));
const fansOf = (ports) => ports.map((sides) => Math.max(sides[-1], sides[1]));
