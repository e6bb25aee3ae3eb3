/** Each kind of channel is exported under the `type` that names it in the settings. */
export { discord } from './discord.ts';
export { ntfy } from './ntfy.ts';
export { pagerduty } from './pagerduty.ts';
export { slack } from './slack.ts';
export { telegram } from './telegram.ts';
export { webhook } from './webhook.ts';
