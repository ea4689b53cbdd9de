// Requests to the console port. The page only ever reads, and holds no request open: a browser has six connections to
// a host for all its tabs.

const PATIENCE_MILLIS = 30_000;
const LONGEST_QUERY = 64_000;

/** Serai has answered, with a sentence that says why not. */
export class Refusal extends Error {
  constructor(status, sentence) {
    super(sentence);
    this.status = status;
  }
}

export async function get(path, query = {}) {
  const asked = String(new URLSearchParams(query));
  if (asked.length > LONGEST_QUERY) {
    throw new Refusal(414, 'The question is longer than 64,000 characters once it is encoded; shorten it.');
  }
  // Through the cache, tabs that ask for the same address would wait for each other.
  const response = await fetch(`api/${path}?${asked}`, {cache: 'no-store', signal: AbortSignal.timeout(PATIENCE_MILLIS)});
  if (!response.ok) {
    throw new Refusal(response.status, (await response.json()).error);
  }
  return response.json();
}
