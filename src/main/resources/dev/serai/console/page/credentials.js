// Keeps credentials out of the address and the history. A stand-in goes there, and the value stays in this page's memory.

const NAME = String.raw`[\w.-]{0,64}(?:auth|cookie|token|passw|secret|key|session|jwt|signature|credential)[\w.-]{0,64}`;
const IN_HEADERS = [new RegExp(String.raw`(${NAME}[ \t]*:[ \t]*)(.*[^\s'"’”])`, 'gi')];
const IN_URLS = [new RegExp(`([?&]${NAME}=)([^&#'"]+)`, 'gi'), /(:\/\/)([^/@]+)(?=@)/g, /(\s)(.+)/gs];
const STAND_IN = /hidden-[0-9a-f]{8}/g;

const values = new Map();

export const conceal = ({method, url, headers}) => ({method, url: hide(url, IN_URLS), headers: hide(headers, IN_HEADERS)});

/** In another page, a stand-in stays: the header is still there, with another value. */
export const reveal = (text) => text.replace(STAND_IN, (standIn) => values.get(standIn) ?? standIn);

function hide(text, places) {
  return places.reduce((sofar, place) => sofar.replace(place, (_, before, value) => before + standInFor(reveal(value))), text);
}

function standInFor(value) {
  const standIn = [...values].find(([, held]) => held === value)?.[0] ?? `hidden-${crypto.randomUUID().slice(0, 8)}`;
  values.set(standIn, value);
  return standIn;
}
