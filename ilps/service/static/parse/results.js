// A parsed input: its summary, and its sentences a page at a time.

import { Card } from "./card.js";
import { legend } from "../shared/confidence.js";
import { byId, html, replace } from "../shared/dom.js";
import { download } from "../shared/download.js";
import { stemOf } from "../shared/files.js";
import { counted, percent } from "../shared/format.js";
import { confidenceOf } from "./kept.js";
import { warningList } from "../shared/messages.js";
import { rankInput, rankSentence } from "./ranking.js";

const PAGE_SIZE = 10;
const list = byId("sentences");
let run, answer;
let order = [];
let cards = [];
let page = 1;

export function showResults(newRun, newAnswer) {
  [run, answer] = [newRun, newAnswer];
  summarize();
  replace(byId("warnings"), warningList(answer.warnings));
  byId("results").hidden = false;
  rankInput(run, answer);
  sort();
  // The first tree too, as far as it fits below the summary.
  for (const part of [cards[0]?.element, byId("summary")]) part?.scrollIntoView({ block: "nearest" });
}

function summarize() {
  const { sentences, method, language, profile, predicted_uas: uas } = answer;
  const total = (count) => sentences.reduce((sum, sentence) => sum + count(sentence), 0);
  const words = total((sentence) => sentence.words.length);
  const kept = total((sentence) => sentence.kept?.length ?? 0);
  const skipped = total((sentence) => Number(Boolean(sentence.error)));
  byId("ranking").hidden = !words;
  byId("accuracy").hidden = kept === words;
  byId("predicted-uas").textContent = percent(kept ? confidenceOf(sentences) : uas);
  byId("of-heads").textContent = kept ? "the other heads" : "heads";

  const size = `${counted(sentences.length - skipped, "sentence")} and ${counted(words, "word")}`;
  const some = `${counted(kept, "head")} kept from the input, and the others chosen by ${method}`;
  const keeping = kept === words ? "every head was kept from the input" : some;
  const made = kept ? `${size}: ${keeping}` : `${size} parsed by ${method}`;
  byId("counts").textContent = skipped ? `${made}; ${counted(skipped, "sentence")} skipped` : made;
  const used = [
    run.input.file && `File: ${run.input.file.name}`,
    language && `Language: ${language.name} (${language.code})`,
    profile && `Profile: ${profile.name}`,
  ];
  byId("used").textContent = used.filter(Boolean).join(" · ");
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
    const stem = (run.input.file && stemOf(run.input.file)) || "sentences";
    download(`${stem}.parsed.conllu`, answer.conllu, "application/octet-stream");
  });

  // Only a new width calls for new trees, and a hidden list has none.
  let width = 0;
  new ResizeObserver(() => {
    if (list.clientWidth && list.clientWidth !== width) requestAnimationFrame(draw);
    width = list.clientWidth;
  }).observe(list);
}
