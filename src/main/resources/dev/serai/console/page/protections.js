// The five protections and their states. Only `on` is green, and only while Serai has no doubt of what it has read.

import {el} from './dom.js';

export const PROTECTIONS = {
  authentication: 'Authentication',
  authorization: 'Authorization',
  rateLimit: 'Rate limit',
  clientTLS: 'Client TLS',
  backendTLS: 'Backend TLS',
};

const TONES = {on: 'good', conditional: 'warning', off: 'off', unknown: 'error'};

export const stateTag = (state) => el(`span.tag.state.${TONES[state]}`, state);
