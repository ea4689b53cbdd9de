// Every element is made here, and strings only ever become text nodes.

export const byId = (id) => document.getElementById(id);

/** `el('td.number', {title}, ...children)`. Attributes are optional; false and null children are left out. */
export function el(selector, ...rest) {
  const [tag, ...classes] = selector.split('.');
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  element.append(...present(rest));
  return element;
}

/** Replaces the content only if it differs, and keeps the focus, so that a refresh does not disturb a reader. */
export function fill(parent, ...children) {
  const next = parent.cloneNode(false);
  next.append(...present(children));
  if (!next.isEqualNode(parent)) {
    const focused = parent.contains(document.activeElement) && document.activeElement;
    parent.replaceChildren(...next.childNodes);
    if (focused) {
      const links = [...parent.querySelectorAll('a')];
      const alike = (key) => focused[key] && links.find((link) => link[key] === focused[key]);
      (alike('id') || alike('href') || alike('text'))?.focus?.({preventScroll: true});
    }
  }
}

function present(children) {
  return children.flat(Infinity).filter((child) => child !== false && child != null);
}
