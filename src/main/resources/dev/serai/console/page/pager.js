// The way through a list that is too long for one answer.

import {el} from './dom.js';
import {link} from './place.js';
import {number} from './words.js';

/** `key` is where the address holds the start of the page. Nothing, if the page is the whole list. */
export function pager({from, to, total, size}, key) {
  const step = (text, start) => el('a', {href: link({[key]: start})}, text);
  return to - from < total && el(
    'span.pager',
    `${number(from + 1)}–${number(to)} of ${number(total)}`,
    from > 0 && step('← Previous', Math.max(0, from - size)),
    to < total && step('Next →', to),
  );
}
