// The search box and the two menus.

import {byId, el, fill} from './dom.js';
import {UNFILTERED, go, here, link, replace} from './place.js';

const search = byId('q');

search.addEventListener('input', () => replace({q: search.value, object: '', around: ''}));
for (const id of ['namespace', 'kind']) {
  byId(id).addEventListener('change', () => go({[id]: byId(id).value, object: '', around: ''}));
}
addEventListener('hashchange', showChoice);
showChoice();

export function showFilters({namespaces, kinds}) {
  offer('namespace', 'All namespaces', Object.fromEntries(namespaces.map((name) => [name, name])));
  offer('kind', 'All kinds', kinds);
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
  byId('clear').href = link(UNFILTERED);
  byId('clear').hidden = Object.keys(UNFILTERED).every((key) => !place[key]);
}
