// The service's routes for one project.

import { hasStatus, posting, query, uploading } from "../shared/api.js";
import { download } from "../shared/download.js";
import { projectKeys } from "../shared/storage.js";
import { userSet } from "./edits.js";

/** @import * as answers from "../shared/answers.js" */
/** @import { Column, ProjectSentence, ProjectWord, Status } from "../shared/answers.js" */
/** @import { Api, Options, Request } from "../shared/api.js" */
/**
 * @typedef {object} Change
 * @property {ProjectWord[]} words
 * @property {Status} status
 * @property {Column[]} [vouched] In a check, the columns whose guesses the user has seen.
 * @property {number} [at]
 * @property {boolean} [multiword]
 * @property {Record<string, string>} [translations]
 * @property {string | null} [note]
 * @property {boolean} [flagged]
 */
/**
 * Its `source` is a file, or text that was typed.
 * @typedef {{ source: File | string, translations?: File, options: Options }} Input
 */
/**
 * A request that changes the project. Its `key` names it in the history.
 * @template T @typedef {(key: string) => Promise<T>} Write
 */

// A save that hangs must come to show as not saved.
const PATIENCE_MILLISECONDS = 40_000;

export const newKey = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

export class Routes {
  /** @param {Api} api @param {string} name */
  constructor(api, name) {
    this.api = api;
    this.name = name;
    this.path = `v1/projects/${encodeURIComponent(name)}`;
    this.keys = projectKeys(name);
  }

  /** @type {() => Promise<answers.ProjectSummary>} */
  summary = () => this.api.ask(this.path);
  /** @type {(idOrNumber: string | number) => Promise<ProjectSentence>} */
  sentence = (which) => this.api.ask(`${this.path}/sentences/${encodeURIComponent(which)}`);
  /** @type {(options: Options) => Promise<answers.SentencePage>} */
  sentences = (options) => this.api.ask(`${this.path}/sentences?${query(options)}`);
  /** @type {(sentence: ProjectSentence, word: number) => Promise<answers.Suggestions>} */
  suggestions = ({ id, etag }, word) =>
    this.api.ask(`${this.path}/sentences/${id}/words/${word}/suggestions`, {
      headers: { "If-Match": etag },
    });
  /** @type {() => Promise<answers.Inventory>} */
  inventory = () => this.api.ask(`${this.path}/inventory`);
  /** @type {() => Promise<answers.TextList>} */
  texts = () => this.api.ask(`${this.path}/texts`);
  /** @type {(options: Options) => Promise<answers.ConflictPage>} */
  conflicts = (options) => this.api.ask(`${this.path}/conflicts?${query(options)}`);
  /** @type {(options: Options) => Promise<answers.History>} */
  history = (options) => this.api.ask(`${this.path}/history?${query(options)}`);
  /** @type {(input: Input) => Promise<answers.ImportReport>} */
  preview = ({ source, translations, options }) =>
    this.api.ask(
      `${this.path}/conllu?${query({ ...options, dry_run: true })}`,
      uploading([source], translations),
    );

  remove = () => this.api.send(this.path, { method: "DELETE" });
  erase = () => this.api.send(`${this.path}/erase`, { method: "POST" });
  /** @param {string} to */
  rename = (to) => this.api.send(`${this.path}/rename`, posting({ to }));
  /** @param {string} [to] */
  restore = (to) => this.api.send(`${this.path}/restore?${query({ to })}`, { method: "POST" });

  /** @param {number} edit */
  undo = (edit) => this.#edit("POST", `history/${edit}/undo`);
  /** @param {ProjectSentence} sentence @param {number} word */
  split = ({ id, etag }, word) => this.#edit("POST", `sentences/${id}/split`, etag, { word });
  /** @param {ProjectSentence} sentence */
  merge = ({ id, etag }) => this.#edit("POST", `sentences/${id}/merge`, etag);
  /** @param {ProjectSentence} sentence */
  removeSentence = ({ id, etag }) => this.#edit("DELETE", `sentences/${id}`, etag);
  /** @param {ProjectSentence} sentence @param {number} word @param {string} form */
  addWord = ({ id, etag }, word, form) =>
    this.#edit("POST", `sentences/${id}/words`, etag, { word, form });
  /** @param {ProjectSentence} sentence @param {number} word */
  removeWord = ({ id, etag }, word) => this.#edit("DELETE", `sentences/${id}/words/${word}`, etag);
  /** @param {object} settings @returns {Write<unknown>} */
  changeSettings = (settings) => this.#edit("PUT", "settings", "", settings);
  /** @param {string} name */
  removeText = (name) => this.#edit("DELETE", `texts/${encodeURIComponent(name)}`);
  /** @param {number} conflict @param {"ours" | "theirs"} choice */
  resolve = (conflict, choice) => this.#edit("POST", `conflicts/${conflict}`, "", { choice });
  /** @type {(input: Input) => Write<answers.ImportReport>} */
  import = ({ source, translations, options }) =>
    this.write(`conllu?${query(options)}`, uploading([source], translations));
  /** @type {(input: Input) => Write<answers.AddedTexts>} */
  addText = ({ source, translations, options }) =>
    this.write(`texts?${query(options)}`, uploading([source], translations));

  /**
   * With `merge`, what others have saved since the `sentence` was read is merged in.
   * @param {ProjectSentence} sentence @param {Change} change @param {Column[]} columns
   */
  save({ id, etag, status, words: old }, { vouched, ...change }, columns, merge = false) {
    const words = change.words.map((word) => {
      // A check accepts each guess that it names.
      const named = columns.filter(
        (column) => !vouched || vouched.includes(column) || !word.guessed.includes(column),
      );
      return {
        form: word.form,
        ...Object.fromEntries(named.map((column) => [column, word[column]])),
        ...(word.hasNewGloss && { gloss: word.gloss }),
        own: userSet(word, columns),
        guesses: word.guesses,
      };
    });
    // Only a check vouches for guesses, and an edit of a checked sentence is none.
    const staysChecked = !vouched && status === "checked" && change.status === status;
    return this.#edit("PUT", `sentences/${id}${merge ? "?merge=true" : ""}`, etag, {
      ...change,
      // With words, the history would list a note or a flag as a check.
      words: staysChecked && change.words === old ? undefined : words,
      status: staysChecked ? undefined : change.status,
    });
  }

  /**
   * What the request with this key has stored, if anything.
   * @param {string} key @returns {Promise<answers.Changeset | undefined>}
   */
  async changeset(key) {
    return (await this.history({ request_key: key })).edits[0];
  }

  /** @param {string | number} idOrNumber */
  async sentenceIfAny(idOrNumber) {
    try {
      return await this.sentence(idOrNumber);
    } catch (error) {
      if (!hasStatus(error, 404, 422)) throw error;
    }
  }

  /**
   * The sentence of this id as it is now, or else the one at this number, or else the last.
   * @param {{ id?: string, number: number }} place
   */
  async nearest({ id, number }) {
    const found = id && (await this.sentenceIfAny(id));
    return found || this.sentence(Math.min(number, (await this.summary()).sentences));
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
   * @param {string} method @param {string} path @param {string} [etag] @param {object} [body]
   * @returns {Write<ProjectSentence>}
   */
  #edit(method, path, etag, body) {
    const request = { ...posting(body, etag ? { "If-Match": etag } : {}), method };
    return this.write(path, request, PATIENCE_MILLISECONDS);
  }

  /**
   * A request that changes the project, at a path below its own.
   * @template T @param {string} path @param {Request} request @param {number} [patience]
   * @returns {Write<T>}
   */
  write(path, request, patience) {
    return (key) =>
      this.api.ask(`${this.path}/${path}`, {
        ...request,
        headers: { ...request.headers, "Ilps-Request-Key": key },
        signal: patience ? AbortSignal.timeout(patience) : null,
      });
  }
}
