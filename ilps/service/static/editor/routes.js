// The service's routes for one project.

import { ask, query, send, uploading } from "../shared/api.js";
import { download } from "../shared/download.js";

// A save that hangs must come to show as not saved.
const PATIENCE_MILLISECONDS = 40_000;
export const CELLS = ["upos", "head", "deprel"];

export class Routes {
  constructor(name) {
    this.name = name;
    this.path = `v1/projects/${encodeURIComponent(name)}`;
  }

  summary = () => ask(this.path);
  sentence = (number) => ask(`${this.path}/sentences/${number}`);
  sentences = (options) => ask(`${this.path}/sentences?${query(options)}`);
  suggestions = (number, word) => ask(`${this.path}/sentences/${number}/words/${word}/suggestions`);
  remove = () => send(this.path, { method: "DELETE" });
  undo = (edit) => this.#write("POST", `history/${edit}/undo`);
  split = ({ number, etag }, word) =>
    this.#write("POST", `sentences/${number}/split`, etag, { word });
  merge = ({ number, etag }) => this.#write("POST", `sentences/${number}/merge`, etag);
  import = (file, options) => ask(`${this.path}/conllu?${query(options)}`, uploading([file]));

  save({ number, etag }, { words, status, at, multiword }) {
    const sent = words.map(({ form, upos, head, deprel, guessed }) => {
      return { form, upos, head, deprel, own: CELLS.filter((cell) => !guessed.includes(cell)) };
    });
    return this.#write("PUT", `sentences/${number}`, etag, { words: sent, status, at, multiword });
  }

  /** `graphs` is the option for enhanced graphs, if any. Resolves to the warnings. */
  async export(status, graphs) {
    const options = { status, ...(graphs && { [graphs]: true }) };
    const response = await send(`${this.path}/conllu?${query(options)}`);
    const file = `${this.name}${status ? `-${status}` : ""}.conllu`;
    download(file, await response.blob(), "application/octet-stream");
    return JSON.parse(response.headers.get("Ilps-Warnings") ?? "[]");
  }

  #write(method, path, etag, body) {
    return ask(`${this.path}/${path}`, {
      method,
      body: JSON.stringify(body),
      headers: { "Content-Type": "application/json", ...(etag && { "If-Match": etag }) },
      signal: AbortSignal.timeout(PATIENCE_MILLISECONDS),
    });
  }
}
