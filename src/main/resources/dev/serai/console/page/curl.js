// Reads a curl command that was pasted, as far as it decides where the request goes.

const WORD = /(?:\$?'[^']*'|"(?:[^"\\]|\\.)*"|\\\S|[^\s'"\\])+/gs;
const PART = /\$?'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(\S)/gs;
const HEADERS = {'-H': '', '--header': '', '-b': 'Cookie: ', '--cookie': 'Cookie: ', '-A': 'User-Agent: ', '--user-agent': 'User-Agent: ', '-e': 'Referer: ', '--referer': 'Referer: '};
const BODY = /^(-d|--data(-raw|-binary|-urlencode)?|--json|-F|--form)$/;
const IDLE = /^(-[sSkvifLN]+|--(silent|show-error|insecure|verbose|include|fail|location|compressed|http1\.1|http2|path-as-is))$/;
const IDLE_WITH_VALUE = /^(-[omwE]|--(output|max-time|write-out|resolve|connect-to|cacert|cert|key))$/;

export const isCurl = (text) => /^(\$\s*)?curl\s/.test(text);

/** Its method, URL and headers. Throws a RangeError for what it cannot read. */
export function readCurl(command) {
  const words = command.replace(/^\$/, '').match(WORD).slice(1).map(unquote).flatMap((word) => word.match(/^(-[XH])(.+)$/s)?.slice(1) ?? [word]);
  const headers = [];
  const urls = [];
  let method;
  let body = false;
  while (words.length) {
    const word = words.shift();
    const value = () => words.shift() ?? refuse(`curl's ${word} has no value; add one.`);
    if (Object.hasOwn(HEADERS, word)) {
      headers.push(HEADERS[word] + value());
    } else if (['-X', '--request'].includes(word)) {
      method = value();
    } else if (['-I', '--head'].includes(word)) {
      method ??= 'HEAD';
    } else if (['-u', '--user'].includes(word)) {
      headers.push(`Authorization: Basic ${btoa(String.fromCharCode(...new TextEncoder().encode(value())))}`);
    } else if (BODY.test(word) || IDLE_WITH_VALUE.test(word)) {
      value();
      body ||= BODY.test(word);
    } else if (!word.startsWith('-')) {
      urls.push(word);
    } else if (!IDLE.test(word) && word !== '--url') {
      refuse(`Serai does not read curl's ${word.split('=')[0].slice(0, 20)}; take it out, with its value.`);
    }
  }
  if (urls.length !== 1) {
    refuse(`This curl command has ${urls.length} words that could be its URL; leave one, and no pipe.`);
  }
  // As curl does.
  const url = urls[0].includes('://') ? urls[0] : `http://${urls[0]}`;
  return {method: method ?? (body ? 'POST' : 'GET'), url, headers: headers.join('\n')};
}

const unquote = (word) => word.replace(PART, (_, single, double, escaped) => single ?? double?.replace(/\\(["\\$`])/g, '$1') ?? escaped);

function refuse(sentence) {
  throw new RangeError(sentence);
}
