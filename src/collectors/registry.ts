/** Each collector is exported under the `type` that names it in the settings. */
export { aion } from './aion/index.ts';
export { openrelay } from './openrelay/index.ts';
export { prime } from './prime/index.ts';
