import { channelStatus, endedAlerts, firingAlerts, undeliveredMessages } from '../../queries/alerts.ts';
import type { Question } from '../../queries/charts.ts';
import { activeSilences } from '../../queries/silences.ts';

export async function loadAlerts({ db, window }: Question) {
  return {
    firing: await firingAlerts(db),
    silences: await activeSilences(db),
    channels: await channelStatus(db),
    undelivered: await undeliveredMessages(db),
    history: await endedAlerts(db, window),
  };
}

export type Alerts = Awaited<ReturnType<typeof loadAlerts>>;
