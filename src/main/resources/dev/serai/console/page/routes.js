// Each route as its steps, with how many messages have reached each.

import {byId, el, fill} from './dom.js';
import {link} from './place.js';
import {number} from './words.js';

export function showRoutes({files, errors}) {
  const jobs = [...new Set([...errors, ...files].map(({job}) => job))];
  fill(
    byId('routes'),
    jobs.map((job) => file(job, files.find((each) => each.job === job), errors.filter((error) => error.job === job))),
  );
}

function file(job, running, errors) {
  const standing = running ? 'The last good version, below, keeps running.' : 'No version of this file is running.';
  return [
    el('h2', job, running && el('span.faint', ` ${running.source}`)),
    errors.map(({source, line, cause}) => el('p.note.error', el('b', line ? `${source}:${line}` : source), ` ${cause}. ${standing}`)),
    running?.routes.map(route),
  ];
}

function route({id, description, from, queued, retrying, steps}) {
  return el(
    'div.card.route',
    el(
      'p.title',
      el('b', id),
      el('span', description),
      queued > 0 && el('span.tag', `${number(queued)} queued`),
      retrying > 0 && el('span.tag.error', `${number(retrying)} retrying`),
      el('code', `from ${from}`),
      el('a', {href: link({view: 'passes', route: id})}, 'Passes'),
    ),
    el('table', el('tbody', steps.map(step))),
  );
}

function step({id, description, does, depth, count}) {
  return el(
    'tr',
    el('td', Array.from({length: depth}, () => el('span.indent')), id),
    el('td.faint', description),
    el('td', el('code', does)),
    el('td.number', {title: 'Messages that have reached this step'}, number(count)),
  );
}
