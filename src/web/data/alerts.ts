/** What is firing, silenced and undelivered now, and the alerts of a window that have ended. */
import { channelStatus, firingAlerts } from '../../queries/alerts.ts';
import { loadIn } from '../../questions/ask.ts';
import { alertHistory } from '../../questions/declared/alert-history.ts';
import { channels } from '../../questions/declared/channels.ts';
import { firingAlerts as firing } from '../../questions/declared/firing-alerts.ts';
import { silences } from '../../questions/declared/silences.ts';
import { undeliveredMessages } from '../../questions/declared/undelivered-messages.ts';
import type { PageScope } from '../address.ts';
import { canSilence } from '../silencing.ts';
import { loadListing } from './listing.ts';

const MOST_ROWS_IN_JSON = 2000;
const ENDED = { ended: 'true' };

export const loadAlertHistory = (scope: PageScope) =>
  loadListing(scope, 'alerts', alertHistory, { flags: ENDED, isLong: true });

export async function loadAlerts(scope: PageScope) {
  return {
    firing: await loadListing(scope, 'firing', firing),
    silences: await loadListing(scope, 'silences', silences),
    channels: await loadListing(scope, 'channels', channels),
    undelivered: await loadListing(scope, 'messages', undeliveredMessages, { isLong: true }),
    history: await loadAlertHistory(scope),
    canSilence: await canSilence(scope.db),
  };
}

export type Alerts = Awaited<ReturnType<typeof loadAlerts>>;

export async function loadAlertsJson(scope: PageScope) {
  return {
    firing: await firingAlerts(scope.db),
    silences: (await loadIn(scope, silences)).rows,
    channels: await channelStatus(scope.db),
    undelivered: await loadIn(scope, undeliveredMessages, { limit: MOST_ROWS_IN_JSON }),
    history: await loadIn(scope, alertHistory, { ...ENDED, limit: MOST_ROWS_IN_JSON }),
  };
}
