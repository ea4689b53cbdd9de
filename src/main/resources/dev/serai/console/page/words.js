// How numbers, times and locators are written.

export const number = (value) => value.toLocaleString('en');

export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? '' : 's'}`;

export const matching = (found, all) => `${number(found)} of ${number(all)} match`;

export const clock = (time) => new Date(time).toLocaleTimeString('en-GB');

export const millis = (value) => `${value.toFixed(value < 100 ? 1 : 0)} ms`;

export const qualified = ({namespace, name}) => (namespace ? `${namespace}/${name}` : name);

/** The parts of `kind.group:namespace/name`. */
export function parse(locator) {
  const [, kind = '', namespace = '', name = locator] = locator.match(/^([^:]*):(?:([^/]*)\/)?(.*)$/s) ?? [];
  return {kind, namespace, name};
}

/** A locator without its group, such as `httproute shop/cart`. */
export function brief(locator) {
  const parts = parse(locator);
  return `${parts.kind.split('.')[0]} ${qualified(parts)}`;
}
