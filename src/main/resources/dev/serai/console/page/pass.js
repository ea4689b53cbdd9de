// One pass: a line that opens to its steps, reads and writes.

import {el} from './dom.js';
import {brief, clock, millis} from './words.js';

const OUTCOMES = {failed: 'error', denied: 'warning', superseded: 'warning'};
const SIGNS = {'+': 'added', '-': 'removed', '~': 'changed'};

export function passElement(pass) {
  const element = el(
    'details.pass',
    el(
      'summary',
      el('time.faint', clock(pass.time)),
      el('b', pass.route),
      el('span.subject', pass.object ? brief(pass.object) : 'batch'),
      el('span.cause.faint', pass.cause),
      el(`span.tag.${OUTCOMES[pass.outcome] ?? 'good'}`, pass.outcome),
      el('span.number.faint', millis(pass.millis)),
    ),
  );
  element.addEventListener('toggle', () => element.append(detail(pass)), {once: true});
  return element;
}

function detail({error, steps, reads, writes}) {
  return el(
    'div',
    error && el('p.note.error', error),
    el('h4', 'Steps'),
    steps.map(({id, millis: took, change, failed}) => [
      el('p.step', el('span', id, failed && el('span.tag.error', 'failed')), el('span.number.faint', millis(took))),
      difference(change),
    ]),
    steps.every(({change}) => !change.length) && el('p.faint', 'What a step changes is recorded only while someone watches, and on a retry.'),
    reads.length > 0 && [el('h4', 'Read'), reads.map((read) => el('p', read))],
    writes.length > 0 && [el('h4', 'Wrote'), writes.map(write)],
  );
}

function write({verb, cluster, object, diff}) {
  return [el('p', el('b', verb), ` ${verb === 'skip' ? object : brief(object)}`, cluster === 'user' && ' (user cluster)'), difference(diff)];
}

function difference(lines) {
  return lines.map((line) => el(`code.${SIGNS[line[0]] ?? ''}`, line));
}
