// The Request view: where one request goes, what it passes over, and what guards it.

import {Refusal, get} from './api.js';
import {conceal, reveal} from './credentials.js';
import {isCurl, readCurl} from './curl.js';
import {byId, el, fill} from './dom.js';
import {caveat} from './doubts.js';
import {opening, whyNone} from './graph.js';
import {go, here, linkToObject} from './place.js';
import {heading, losers, mention, verdicts, winners} from './policy.js';
import {createStage} from './stage.js';
import {number, parse, qualified} from './words.js';

const FIELDS = ['method', 'url', 'headers'];
const MOST_LOSERS = 20;
const OUTCOMES = {forward: ['good', 'Forwarded'], redirect: ['', 'Redirected'], error: ['error', 'Fails'], 'not-found': ['warning', 'Not found']};

const show = createStage(byId('way'), {
  onTap: (node) => (node.object ? location.assign(linkToObject(node.object)) : go(opening({...node, wanted: false}))),
});

byId('ask').addEventListener('submit', (event) => {
  event.preventDefault();
  const typed = Object.fromEntries(FIELDS.map((id) => [id, byId(id).value.trim()]));
  try {
    go(conceal(isCurl(typed.url) ? readCurl(typed.url) : typed));
    showQuestion();
  } catch (failure) {
    byId('url').setCustomValidity(failure.message);
    byId('url').reportValidity();
  }
});
byId('url').addEventListener('input', () => byId('url').setCustomValidity(''));
byId('headers').addEventListener('keydown', (event) => {
  if (event.key === 'Enter' && !event.shiftKey) {
    event.preventDefault();
    byId('ask').requestSubmit();
  }
});
addEventListener('hashchange', showQuestion);
showQuestion();

function showQuestion() {
  byId('url').setCustomValidity('');
  FIELDS.forEach((id) => (byId(id).value = reveal(here()[id])));
}

export async function refreshRequest({method, url, headers}, overview) {
  const question = [['method', method], ['url', reveal(url)], ...reveal(headers).split('\n').filter((line) => line.trim()).map((line) => ['header', line])];
  let words;
  let graph;
  try {
    const way = url ? await get('way', question) : {graph: await get('graph')};
    words = url ? journey(way, `${method} ${url}`) : invitation();
    graph = way.graph;
  } catch (failure) {
    if (!(failure instanceof Refusal)) {
      throw failure;
    }
    words = el('p.note.error', failure.status === 503 ? whyNone(overview) : failure.message);
    graph = {nodes: [], edges: [], coarser: []};
  }
  fill(byId('journey'), caveat(overview), words);
  show(graph, JSON.stringify(question));
}

function invitation() {
  return [el('h3', 'Follow a request'), el('p', 'Type a URL to see which rule takes it, which lose, and what guards it. Nothing is sent to that address.')];
}

function journey({journey: {answers, notes}, wordings, statuses}, request) {
  return [
    el('p.asked', el('code', request)),
    !answers.length && el('h2.outcome.warning', 'No Gateway has a listener for it'),
    answers.length > 1 && el('p.note', `${answers.length} Gateways have a listener for it. DNS decides which gets it.`),
    answers.map((each, index) => answer(each, wordings[index], statuses)),
    notes.length > 0 && [el('h3', 'Notes'), notes.map((note) => el('p.note', note))],
  ];
}

function answer(given, {listener, matches: [won, ...lost]}, statuses) {
  const row = (title, ...content) => [el('dt', title), el('dd', content)];
  const beaten = [
    ...given.losers.slice(0, MOST_LOSERS).map(({rule, because}, index) => lostRule(rule, `Matches ${lost[index]}, but ${because}.`)),
    ...given.policies.flatMap((effective) => losers(effective, statuses)),
  ];
  return el(
    'article',
    outcome(given),
    el(
      'dl',
      row('Gateway', mention(given.gateway)),
      row('Listener', mention(given.listener), el('span.faint', listener)),
      row('Rule', given.rule ? [mention(given.rule), el('span.faint', `matches ${won}`)] : 'None takes it.'),
      given.filters.length > 0 && row('Filters', given.filters.join(', ')),
      given.backends.length > 0 && row('Backends', given.backends.map(backend)),
    ),
    given.caveats.map((text) => el('p.note.warning', text)),
    given.misses.length > 0 && [el('h3', 'Nearest rules'), given.misses.map(({rule, because}) => lostRule(rule, because))],
    el('h3', 'Protections'),
    verdicts(given.protection),
    beaten.length > 0 && [el('h3', 'Losers'), beaten],
    given.losers.length > MOST_LOSERS && el('p.faint', `${number(given.losers.length - MOST_LOSERS)} more rules lose; serai request -o json lists them.`),
    given.policies.length > 0 && [el('h3', 'Effective policy'), given.policies.map((effective) => [heading(effective), winners(effective, statuses)])],
  );
}

function outcome({outcome: name, status, location: target, refused, backends}) {
  const partly = name === 'forward' && backends.some(({invalid, percent}) => invalid && percent > 0);
  const [tone, title] = refused ? ['error', 'Refused'] : partly ? ['warning', 'Forwarded in part'] : OUTCOMES[name];
  const code = refused?.status ?? status;
  const detail = refused?.because ?? (target && `to ${target}`);
  return el(`h2.outcome.${tone}`, title, code && ` (${code})`, detail && el('span.faint', detail));
}

const lostRule = (rule, why) => el('p.rule.lost', mention(rule), el('span.faint', why));

function backend({object, port, percent, host, path, invalid}) {
  const name = invalid ? qualified(parse(object)) : mention(object);
  const fate = invalid ? el('span.note.error', `Fails, as ${invalid}`) : host && el('span.faint', `as ${host}${path}`);
  return el('p', `${Number(percent.toPrecision(3))}% `, name, port && `:${port}`, fate);
}
