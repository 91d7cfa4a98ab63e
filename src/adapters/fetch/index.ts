export { guardHandler } from './guard-handler.js';
export { createGuardedFetch } from './guarded-fetch.js';
