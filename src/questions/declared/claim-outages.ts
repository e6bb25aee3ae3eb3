import { DateTime } from 'luxon';
import { decimal, windowText } from '../../model/format.ts';
import { heldWindow } from '../../queries/claims.ts';
import { CUT_NOTE, isCut } from '../../queries/clusters.ts';
import { alphabetical, ascending, descending } from '../orders.ts';
import { defineQuestion } from '../question.ts';
import { ABOUT_A_CLAIM, contractOf } from './claim.ts';

/** A provider holds these times against its own logs, so they are exact and in UTC. */
export const exactTime = (time: Date | null): string | null =>
  time && DateTime.fromJSDate(time, { zone: 'UTC' }).toFormat('yyyy-MM-dd HH:mm:ss');

export const claimOutages = defineQuestion({
  name: 'claim-outages',
  description: "the outages behind a month's claim, and how much of each counts",
  about: 'clusters',
  from: 'claim_outages',
  ...ABOUT_A_CLAIM,
  orders: {
    replica: alphabetical("cluster || ' ' || coalesce(replica_id, '')"),
    started: ascending('started_at'),
    ended: ascending('ended_at'),
    counts: descending('down_hours'),
    why: alphabetical('status_reason'),
  },
  columns: ({ window }) => ({
    replica: { header: 'Replica', cell: (row) => [row.cluster, row.replica_id].filter(Boolean).join('/') },
    started: { header: 'From (UTC)', cell: (row) => exactTime(row.started_at), isNumber: true },
    ended: { header: 'To (UTC)', cell: (row) => exactTime(row.ended_at) ?? 'still down', isNumber: true, spare: 1 },
    counts: {
      header: 'Counts (h)',
      cell: (row) => `${isCut(row, window) ? '*' : ''}${decimal(row.down_hours, 2)}`,
      isNumber: true,
    },
    why: { header: 'Reason', cell: (row) => row.status_reason, isProse: true },
  }),
  summary: (rows, { window }) => [rows.some((row) => isCut(row, window)) ? CUT_NOTE : null],
  whyEmpty: (asked) => `No replica was seen down from ${windowText(heldWindow(contractOf(asked), asked.window))}.`,
});
