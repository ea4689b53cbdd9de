// Where the reader is. It lives in the address, so that Back works and a view can be passed on.

export const UNFILTERED = {q: '', namespace: '', kind: '', around: '', from: ''};

/** The keys that a click on a tab drops. */
export const WITHIN_A_VIEW = {route: '', outcome: '', subject: '', wrote: '', file: '', member: '', set: '', state: '', page: ''};

const VIEW_NAMES = [...document.querySelectorAll('nav a')].map((tab) => tab.dataset.view);
const NOWHERE = {view: VIEW_NAMES[0], ...UNFILTERED, object: '', paths: '', method: 'GET', url: '', headers: '', without: '', ...WITHIN_A_VIEW};

export function here() {
  const given = new URLSearchParams(location.hash.slice(1));
  if (!VIEW_NAMES.includes(given.get('view'))) {
    given.delete('view');
  }
  return Object.fromEntries(Object.entries(NOWHERE).map(([key, usual]) => [key, given.get(key) || usual]));
}

export function link(changes) {
  const parts = Object.entries({...here(), ...changes}).filter(([key, value]) => value && value !== NOWHERE[key]);
  return `#${new URLSearchParams(parts)}`;
}

export const linkToObject = (object) => link({view: 'topology', object, around: object, paths: '', from: ''});

export const linkToRequest = ({method, url, headers}) => link({view: 'request', method, url, headers: headers.join('\n'), from: ''});

export function go(changes) {
  location.hash = link(changes);
}

/** Goes where the text of a field leads, as it is typed. That is one step in the history, however many keys it takes. */
export function goAsTyped(field, changes) {
  let typed;
  field.addEventListener('input', () => {
    location[typed === location.hash ? 'replace' : 'assign'](link(changes(field.value)));
    typed = location.hash;
  });
  field.addEventListener('blur', () => (typed = undefined));
}
