/** Every source of the demo has this prefix, so that simulated rows say so wherever they are shown. */
export const DEMO_PREFIX = 'demo-';
