// The search box and the two menus.

import {byId, el, fill} from './dom.js';
import {UNFILTERED, go, goAsTyped, here, link} from './place.js';
import {refreshNow} from './refresh.js';

const search = byId('q');

const AFRESH = {object: '', around: '', paths: '', from: ''};

goAsTyped(search, (q) => ({...AFRESH, q}));
search.addEventListener('keydown', (event) => {
  if (['Enter', 'ArrowDown'].includes(event.key)) {
    event.preventDefault();
    go({object: '', around: '', paths: ''});
    addEventListener('drawn', focusFirstResult, {once: true});
    refreshNow();
  }
});
for (const id of ['namespace', 'kind']) {
  byId(id).addEventListener('change', () => go({...AFRESH, [id]: byId(id).value}));
}
addEventListener('hashchange', showChoice);
showChoice();

export function showFilters({namespaces, kinds}) {
  offer('namespace', 'All namespaces', Object.fromEntries(namespaces.map((name) => [name, name])));
  offer('kind', 'All kinds', kinds);
}

function focusFirstResult() {
  if (document.activeElement === search) {
    byId(here().view).querySelector('#objects a, tbody a')?.focus();
  }
}

function offer(id, all, labels) {
  const chosen = here()[id];
  const options = Object.entries({[chosen]: chosen, ...labels}).filter(([value]) => value).sort();
  fill(byId(id), el('option', {value: ''}, all), options.map(([value, label]) => el('option', {value}, label)));
  byId(id).value = chosen;
}

function showChoice() {
  const place = here();
  if (search.value !== place.q) {
    search.value = place.q;
  }
  byId('clear').href = link({...UNFILTERED, without: ''});
  byId('clear').hidden = Object.keys(UNFILTERED).every((key) => !place[key]) && !(place.view === 'exposure' && place.without);
}
