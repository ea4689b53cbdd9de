// Follows the passes that the reader is looking at, and no others: watching makes Serai record more.

import {stream} from './api.js';
import {byId, el, fill} from './dom.js';
import {passElement} from './pass.js';
import {counted, parse} from './words.js';

const MOST = 100;
const RETRY_MILLIS = 3000;

let following = {wish: '', stop: new AbortController()};

export function followPasses({view, object, route}) {
  const all = view === 'passes';
  const wanted = !document.hidden && (all || (view === 'topology' && object));
  const query = all ? {route} : parse(object);
  const wish = wanted ? JSON.stringify(query) : '';
  if (wish !== following.wish) {
    following.stop.abort();
    following = {wish, stop: new AbortController()};
    fill(byId('passes-title'), route ? `Passes of ${route}` : 'Passes of all routes', el('span.faint', ' newest first, live'));
    if (wanted) {
      follow(byId(all ? 'all-passes' : 'object-passes'), query, following.stop.signal);
    }
  }
}

async function follow(list, query, signal) {
  list.replaceChildren();
  while (!signal.aborted) {
    try {
      let fresh = true;
      for await (const lines of stream('passes', {...query, tail: MOST, follow: true}, signal)) {
        if (fresh) {
          list.replaceChildren();
          fresh = false;
        }
        add(list, lines);
      }
    } catch (failure) {
      if (!signal.aborted) {
        list.querySelector('.interrupted')?.remove();
        list.prepend(el('p.note.interrupted', `Not following passes: ${failure.message}`));
      }
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MILLIS));
  }
}

function add(list, lines) {
  for (const line of lines.filter((each) => !each.live).slice(-MOST)) {
    list.prepend(line.missed ? el('p.note.warning', `Missed ${counted(line.missed, 'record')}, which came faster than they were read.`) : passElement(line));
  }
  // One that is open is being read.
  [...list.children].slice(MOST).filter((old) => !old.open).forEach((old) => old.remove());
}
