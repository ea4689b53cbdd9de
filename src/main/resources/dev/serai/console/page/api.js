// Requests to the console port. The page only ever reads, and holds no request open: a browser has six connections to
// a host for all its tabs.

const PATIENCE_MILLIS = 30_000;

/** Serai has answered, with a sentence that says why not. */
export class Refusal extends Error {
  constructor(status, sentence) {
    super(sentence);
    this.status = status;
  }
}

export async function get(path, query = {}) {
  // Through the cache, tabs that ask for the same address would wait for each other.
  const response = await fetch(`api/${path}?${new URLSearchParams(query)}`, {cache: 'no-store', signal: AbortSignal.timeout(PATIENCE_MILLIS)});
  if (!response.ok) {
    throw new Refusal(response.status, (await response.json()).error);
  }
  return response.json();
}
