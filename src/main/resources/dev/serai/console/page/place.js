// Where the reader is. It lives in the address, so that Back works and a view can be passed on.

const NOWHERE = {view: 'topology', q: '', namespace: '', kind: '', object: '', around: '', route: ''};

export const UNFILTERED = {q: '', namespace: '', kind: '', around: ''};

export function here() {
  const given = new URLSearchParams(location.hash.slice(1));
  return Object.fromEntries(Object.entries(NOWHERE).map(([key, usual]) => [key, given.get(key) || usual]));
}

export function link(changes) {
  const parts = Object.entries({...here(), ...changes}).filter(([key, value]) => value && value !== NOWHERE[key]);
  return `#${new URLSearchParams(parts)}`;
}

export const linkToObject = (object) => link({view: 'topology', object, around: object});

export function go(changes) {
  location.hash = link(changes);
}

/** As go, without a step in the history. */
export function replace(changes) {
  location.replace(link(changes));
}
