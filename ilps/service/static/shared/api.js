// Requests to the service. Paths are relative, so that the page works behind a path prefix.

/** @import { Refusal } from "./answers.js" */
/** @import { KeyForm } from "./key.js" */
/** @typedef {Record<string, string | number | boolean | string[] | undefined>} Options */
/** @typedef {Omit<RequestInit, "headers"> & { headers?: Record<string, string> }} Request */
/** @typedef {{ label: string, action: () => void }} Remedy A button that the page offers. */

/** A refusal, with its `status`, and the `line` of the input where the service names one. */
export class Problem extends Error {
  /** @param {string} detail @param {{ line?: number, status?: number, remedy?: Remedy }} [facts] */
  constructor(detail, { line, status, remedy } = {}) {
    super(detail);
    this.line = line;
    this.status = status;
    this.remedy = remedy;
  }

  /** Whether the service was silent or in trouble, so that trying again may help. */
  get isTemporary() {
    return !this.status || this.status >= 500;
  }
}

/**
 * What was caught, to be shown. Any other error is a fault of the page, for the console too.
 * @param {unknown} error
 */
export function asProblem(error) {
  if (error instanceof Problem) return error;
  reportError(error);
  return new Problem(String(error));
}

/** @param {unknown} error @param {...(number | undefined)} statuses */
export const hasStatus = (error, ...statuses) =>
  error instanceof Problem && statuses.includes(error.status);

export class Api {
  /** @param {KeyForm} keyForm */
  constructor(keyForm) {
    this.keyForm = keyForm;
  }

  /** @param {string} path @param {Request} [request] @returns {Promise<Response>} */
  async send(path, request = {}) {
    const { key } = this.keyForm;
    const headers = { ...request.headers, ...(key && { Authorization: `Bearer ${key}` }) };
    const response = await fetch(path, { ...request, headers }).catch(noAnswer);
    const { ok, status } = response;
    if (ok) return response;
    if (status === 401) return this.keyForm.ask(Boolean(key)).then(() => this.send(path, request));
    // A proxy in between may refuse in any format.
    const { detail, line } = /** @type {Refusal} */ (await response.json().catch(() => ({})));
    throw new Problem(detail ?? `The service answered with status ${status}.`, { line, status });
  }

  /** @template T @param {string} path @param {Request} [request] @returns {Promise<T>} */
  async ask(path, request = {}) {
    const headers = { Accept: "application/json", ...request.headers };
    return (await this.send(path, { ...request, headers })).json().catch(noAnswer);
  }
}

/** @returns {never} */
function noAnswer() {
  throw new Problem("The service does not answer. Check that it is running, and try again.");
}

/** @param {Options} options */
export function query(options) {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  return new URLSearchParams(given.map(([name, value]) => [name, `${value}`]));
}

/**
 * Files go as bytes: they may be workbooks, packed, or in UTF-16. A string is a typed text.
 * @param {(File | string)[]} files @param {File} [translations] @returns {Request}
 */
export function uploading(files, translations) {
  const body = new FormData();
  for (const file of files) body.append("file", file);
  if (translations) body.append("translation_file", translations);
  return { method: "POST", body };
}

/** @param {unknown} value @param {Record<string, string>} [headers] @returns {Request} */
export const posting = (value, headers) => ({
  method: "POST",
  body: JSON.stringify(value),
  headers: { "Content-Type": "application/json", ...headers },
});
