// Where arcs go, in units that suit either layout. Words are counted from 0.

/**
 * An arc for each word that has a head, with its `level` (from 1) and its `port`: how many
 * places from the head's centre it leaves, negative towards the start of the sentence.
 */
export function stackArcs(words) {
  const arcs = words
    .map((word, dependent) => ({ dependent, head: word.head - 1 }))
    .filter(({ head }) => head >= 0)
    .map((arc) => ({
      ...arc,
      first: Math.min(arc.head, arc.dependent),
      last: Math.max(arc.head, arc.dependent),
    }))
    .sort((a, b) => a.last - a.first - (b.last - b.first));

  // Each arc clears all the shorter ones that share a gap with it, also those that it crosses.
  const skyline = words.map(() => 0);
  for (const arc of arcs) {
    arc.level = 1 + Math.max(...skyline.slice(arc.first, arc.last));
    skyline.fill(arc.level, arc.first, arc.last);
  }

  // The longest arc leaves nearest the centre, so that a head's arcs never cross each other.
  const ports = words.map(() => ({ [-1]: 0, 1: 0 }));
  for (const arc of [...arcs].reverse()) {
    const side = Math.sign(arc.dependent - arc.head);
    arc.port = side * ++ports[arc.head][side];
  }
  const fans = ports.map((sides) => Math.max(sides[-1], sides[1]));
  return { arcs, fans, height: Math.max(0, ...skyline) };
}
