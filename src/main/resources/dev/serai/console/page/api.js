// Requests to the console port. The page only ever reads.

async function request(path, query, signal) {
  const response = await fetch(`api/${path}?${new URLSearchParams(query)}`, {signal});
  if (!response.ok) {
    throw new Error((await response.json()).error);
  }
  return response;
}

export async function get(path, query = {}) {
  return (await request(path, query, AbortSignal.timeout(30_000))).json();
}

/** Yields the values of a stream of JSON lines, as many at once as have arrived. */
export async function* stream(path, query, signal) {
  const reader = (await request(path, query, signal)).body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split('\n');
    rest = lines.pop();
    yield lines.filter(Boolean).map((line) => JSON.parse(line));
  }
}
