// Requests to the service. Paths are relative, so that the page works behind a path prefix.

import { apiKey, askForKey } from "./key.js";

/**
 * A refusal, with its `status`, and the `line` of the input where the service names one. One of
 * the page's own may have a `remedy`, which is a button's `label` and `action`.
 */
export class Problem extends Error {
  constructor(detail, { line, status, remedy } = {}) {
    super(detail);
    Object.assign(this, { line, status, remedy });
  }
}

export async function send(path, { headers, ...request } = {}) {
  const credentials = apiKey() && { Authorization: `Bearer ${apiKey()}` };
  let response;
  try {
    response = await fetch(path, { ...request, headers: { ...headers, ...credentials } });
  } catch (error) {
    if (error.name === "AbortError") throw error;
    throw new Problem("The service does not answer. Check that it is running, and try again.");
  }
  if (response.status === 401) {
    await askForKey(Boolean(credentials));
    return send(path, { headers, ...request });
  }
  if (response.ok) return response;
  // A proxy in between may refuse in any format.
  const { detail, line } = await response.json().catch(() => ({}));
  const { status } = response;
  throw new Problem(detail ?? `The service answered with status ${status}.`, { line, status });
}

export async function ask(path, { headers, ...request } = {}) {
  const response = await send(path, {
    ...request,
    headers: { Accept: "application/json", ...headers },
  });
  return response.json();
}

export const query = (options) =>
  new URLSearchParams(Object.entries(options).filter(([, value]) => value !== undefined));

/** Files go as bytes: they may be workbooks, packed, or in UTF-16. */
export function uploading(files) {
  const body = new FormData();
  for (const file of files) body.append("file", file);
  return { method: "POST", body };
}

/** `input` is `{text}` or `{file}`. */
export function post(path, { text, file }, options, signal) {
  const request = file
    ? uploading([file])
    : {
        method: "POST",
        body: JSON.stringify({ text }),
        headers: { "Content-Type": "application/json" },
      };
  return ask(`${path}?${query(options)}`, { ...request, signal });
}
