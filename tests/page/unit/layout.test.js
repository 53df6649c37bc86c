import assert from "node:assert/strict";
import { test } from "node:test";
import { across, down } from "../../../ilps/service/static/shared/layouts.js";
import { stackArcs, stackEdges } from "../../../ilps/service/static/shared/levels.js";
import { directionOf } from "../../../ilps/service/static/shared/typography.js";
import { allHeads } from "./support.js";

const SENTENCES = allHeads(4).map((heads) => heads.map((head) => ({ head })));
const SIZES = [10, 80, 30, 5].map((form) => ({ form, gloss: 0, tag: 25, label: 90, figure: 20 }));
const EDGES = [
  { head: 4, dependent: 1, width: 120 },
  { head: 2, dependent: 1, width: 40 },
];

test("arcs over the same gap never share a level, and the shorter is lower", () => {
  for (const words of SENTENCES) {
    const { arcs } = stackArcs(words);
    assert.equal(arcs.length, words.filter(({ head }) => head).length);
    arcs.forEach((arc, at) => {
      for (const shorter of arcs.slice(0, at)) {
        assert.ok(shorter.last - shorter.first <= arc.last - arc.first);
        if (shorter.first < arc.last && arc.first < shorter.last)
          assert.ok(shorter.level < arc.level);
      }
    });
  }
});

test("a head's longest arc leaves nearest its centre", () => {
  const { arcs, fans } = stackArcs([3, 3, 0, 3].map((head) => ({ head })));
  const ports = Object.fromEntries(arcs.map(({ dependent, port }) => [dependent, port]));
  assert.deepEqual(ports, { 0: -1, 1: -2, 3: 1 });
  assert.deepEqual(fans, [0, 0, 2, 0]);
});

test("a word that awaits its head has no arc", () => {
  assert.deepEqual(stackArcs([{ head: null }, { head: 0 }]).arcs, []);
});

test("two edges to one word end apart", () => {
  assert.deepEqual(
    stackEdges(EDGES, 4).arcs.map(({ endPort }) => endPort),
    [2, 1],
  );
});

for (const [layout, start, size] of [
  [across, "x", "width"],
  [down, "y", "height"],
]) {
  test(`${layout.name}: words keep their order, never overlap, and all lies in the frame`, () => {
    for (const words of SENTENCES) {
      const { width, height, places, routes } = layout(words, SIZES, EDGES, true);
      places.slice(1).forEach(({ box }, at) => {
        assert.ok(places[at].box[start] + places[at].box[size] <= box[start]);
      });
      for (const [x, y] of [...places, ...routes].flatMap((each) => [
        each.label,
        ...each.corners,
      ])) {
        assert.ok(x >= 0 && x <= width && y >= 0 && y <= height);
      }
    }
  });
}

test("across: an arc ends at its word's centre, and is wide enough for its label", () => {
  for (const words of SENTENCES) {
    across(words, SIZES, []).places.forEach(({ corners, form }, at) => {
      assert.equal(corners.at(-1)[0], form[0]);
      if (words[at].head) assert.ok(Math.abs(corners[0][0] - form[0]) > SIZES[at].label);
    });
  }
});

test("a sentence runs as most of its letters do, and a bracket as the text around it", () => {
  assert.equal(directionOf([{ form: "Ali" }, { form: "کتاب" }]), "rtl");
  assert.equal(directionOf([{ form: "Alice" }, { form: "کتاب" }]), "ltr");
  assert.equal(directionOf([{ form: "(" }], "rtl"), "rtl");
});
