// The service's routes for one project.

import { posting, query, uploading } from "../shared/api.js";
import { download } from "../shared/download.js";
import { projectKeys } from "../shared/storage.js";
import { userSet } from "./edits.js";

/** @import * as answers from "../shared/answers.js" */
/** @import { Column, ProjectSentence, ProjectWord, Status } from "../shared/answers.js" */
/** @import { Api, Options } from "../shared/api.js" */
/** @typedef {{ words: ProjectWord[], status: Status, at?: number, multiword?: boolean }} Change */

// A save that hangs must come to show as not saved.
const PATIENCE_MILLISECONDS = 40_000;

export class Routes {
  /** @param {Api} api @param {string} name */
  constructor(api, name) {
    this.api = api;
    this.name = name;
    this.path = `v1/projects/${encodeURIComponent(name)}`;
    this.address = `#${encodeURIComponent(name)}`;
    this.keys = projectKeys(name);
  }

  /** @type {() => Promise<answers.ProjectSummary>} */
  summary = () => this.api.ask(this.path);
  /** @type {(number: number) => Promise<ProjectSentence>} */
  sentence = (number) => this.api.ask(`${this.path}/sentences/${number}`);
  /** @type {(options: Options) => Promise<answers.SentencePage>} */
  sentences = (options) => this.api.ask(`${this.path}/sentences?${query(options)}`);
  /** @type {(number: number, word: number) => Promise<answers.Suggestions>} */
  suggestions = (number, word) =>
    this.api.ask(`${this.path}/sentences/${number}/words/${word}/suggestions`);
  remove = () => this.api.send(this.path, { method: "DELETE" });
  /** @param {number} edit */
  undo = (edit) => this.#write("POST", `history/${edit}/undo`);
  /** @param {ProjectSentence} sentence @param {number} word */
  split = ({ number, etag }, word) =>
    this.#write("POST", `sentences/${number}/split`, etag, { word });
  /** @param {ProjectSentence} sentence */
  merge = ({ number, etag }) => this.#write("POST", `sentences/${number}/merge`, etag);
  /** @type {(asked: { file: File, options: Options }) => Promise<answers.ImportReport>} */
  import = ({ file, options }) =>
    this.api.ask(`${this.path}/conllu?${query(options)}`, uploading([file]));

  /** @param {ProjectSentence} sentence @param {Change} change @param {Column[]} columns */
  save({ number, etag }, change, columns) {
    const words = change.words.map((word) => ({
      form: word.form,
      ...Object.fromEntries(columns.map((column) => [column, word[column]])),
      own: userSet(word, columns),
    }));
    return this.#write("PUT", `sentences/${number}`, etag, { ...change, words });
  }

  /**
   * `graphs` is the option for enhanced graphs, if any. Resolves to the warnings.
   * @param {Status} [status] @param {string} [graphs] @returns {Promise<string[]>}
   */
  async export(status, graphs) {
    const options = { status, ...(graphs && { [graphs]: true }) };
    const response = await this.api.send(`${this.path}/conllu?${query(options)}`);
    const file = `${this.name}${status ? `-${status}` : ""}.conllu`;
    download(file, await response.blob(), "application/octet-stream");
    return JSON.parse(response.headers.get("Ilps-Warnings") ?? "[]");
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {string} [etag]
   * @param {object} [body]
   * @returns {Promise<ProjectSentence & { edit: number }>}
   */
  #write(method, path, etag, body) {
    const request = posting(body, etag ? { "If-Match": etag } : {});
    const signal = AbortSignal.timeout(PATIENCE_MILLISECONDS);
    return this.api.ask(`${this.path}/${path}`, { ...request, method, signal });
  }
}
