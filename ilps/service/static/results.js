// A parsed input: its summary, and its sentences a page at a time.

import { Card } from "./card.js";
import { legend } from "./confidence.js";
import { byId, html, replace } from "./dom.js";
import { download } from "./download.js";
import { counted, percent } from "./format.js";
import { warningList } from "./messages.js";
import { rankInput, rankSentence } from "./ranking.js";

const PAGE_SIZE = 10;
const list = byId("sentences");
let run, answer;
let order = [];
let cards = [];
let page = 1;

export function showResults(newRun, newAnswer) {
  [run, answer] = [newRun, newAnswer];
  const { sentences, method, warnings, predicted_uas: uas } = answer;
  const words = sentences.reduce((sum, sentence) => sum + sentence.words.length, 0);
  const skipped = sentences.filter((sentence) => sentence.error).length;
  byId("accuracy").hidden = byId("ranking").hidden = !words;
  byId("predicted-uas").textContent = percent(uas);
  byId("counts").textContent =
    `${counted(sentences.length - skipped, "sentence")} and ${counted(words, "word")} ` +
    `parsed by ${method}${skipped ? `; ${counted(skipped, "sentence")} skipped` : ""}`;
  replace(byId("warnings"), warningList(warnings));
  byId("results").hidden = false;
  rankInput(run, answer);
  sort();
  byId("summary").scrollIntoView({ block: "nearest" });
}

function sort() {
  order = [...answer.sentences.keys()];
  // A skipped sentence has no confidence, and needs attention most.
  const confidence = (index) => answer.sentences[index].confidence ?? -1;
  if (byId("order").value === "doubt") order.sort((a, b) => confidence(a) - confidence(b));
  showPage(1);
}

function showPage(wanted) {
  const pages = Math.ceil(order.length / PAGE_SIZE);
  page = Math.max(1, Math.min(pages, Math.round(wanted)));
  cards = order
    .slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE)
    .map((index) => new Card(run, answer, index, choose));
  replace(
    list,
    cards.map((card) => card.element),
  );
  draw();
  choose(cards.find((card) => card.parsed));
  byId("pager").hidden = pages === 1;
  byId("page").value = page;
  byId("pages").textContent = pages;
  byId("previous").disabled = page === 1;
  byId("next").disabled = page === pages;
}

function turnTo(wanted) {
  showPage(wanted);
  cards[0].element.focus({ preventScroll: true });
  byId("toolbar").scrollIntoView();
}

function choose(chosen) {
  for (const card of cards) card.element.setAttribute("aria-current", card === chosen);
  rankSentence(chosen?.index);
}

function draw() {
  for (const card of cards) card.draw(byId("layout").value);
}

export function startResults() {
  replace(byId("legend"), html("li", {}, "Confidence"), legend());
  byId("order").addEventListener("change", sort);
  byId("layout").addEventListener("change", draw);
  byId("previous").addEventListener("click", () => turnTo(page - 1));
  byId("next").addEventListener("click", () => turnTo(page + 1));
  byId("page").addEventListener("change", (event) => turnTo(event.target.value));
  byId("download-conllu").addEventListener("click", () => {
    const stem = run.input.file?.name.replace(/(\.\w+)?(\.gz)?$/, "") || "sentences";
    download(`${stem}.parsed.conllu`, answer.conllu, "application/octet-stream");
  });

  // Only a new width calls for new trees, and a hidden list has none.
  let width = 0;
  new ResizeObserver(() => {
    if (list.clientWidth && list.clientWidth !== width) requestAnimationFrame(draw);
    width = list.clientWidth;
  }).observe(list);
}
