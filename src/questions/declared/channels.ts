import { sql } from 'drizzle-orm';
import { clockTime, decimal } from '../../model/format.ts';
import { alphabetical, descending } from '../orders.ts';
import { defineQuestion } from '../question.ts';

export const channels = defineQuestion({
  name: 'channels',
  subcommand: { of: 'alerts', name: 'channels' },
  description: 'whether each channel takes its messages',
  from: 'channel_status',
  orders: {
    channel: alphabetical('channel'),
    state: descending('(is_failing, in_service)'),
    waiting: descending('waiting'),
    refused: descending('refused'),
    delivered: descending('last_delivered_at'),
    error: alphabetical('last_error'),
  },
  defaultOrder: 'channel',
  orderBy: () => sql`channel`,
  columns: ({ window }) => ({
    channel: { header: 'Channel', cell: (row) => row.channel },
    state: {
      header: 'State',
      cell: (row) => (row.is_failing ? 'failing' : row.in_service ? 'working' : 'not in the settings'),
      style: (row) => (row.is_failing ? 'red' : row.in_service ? 'green' : undefined),
    },
    waiting: { header: 'Waiting', cell: (row) => decimal(row.waiting, 0), isNumber: true },
    refused: { header: 'Refused', cell: (row) => decimal(row.refused, 0), isNumber: true },
    delivered: {
      header: 'Last delivered',
      cell: (row) => clockTime(row.last_delivered_at, window.timeZone) ?? 'never',
      isNumber: true,
    },
    error: { header: 'Error', cell: (row) => row.last_error, isProse: true, spare: 0 },
  }),
  whyEmpty: () => 'No channel has had a message yet.',
});
