import { sql } from 'drizzle-orm';
import { clockTime } from '../../model/format.ts';
import { alphabetical, ascending, descending } from '../orders.ts';
import { defineQuestion } from '../question.ts';

export const undeliveredMessages = defineQuestion({
  name: 'undelivered-messages',
  subcommand: { of: 'alerts', name: 'undelivered' },
  description: 'the messages that wait, in their turn, and then those that a channel refused',
  from: 'undelivered_messages',
  orders: {
    state: ascending('refused_at is not null'),
    channel: alphabetical('channel'),
    made: descending('created_at'),
    message: alphabetical('title'),
    error: alphabetical('last_error'),
  },
  defaultOrder: 'state',
  orderBy: () => sql`refused_at desc nulls first, created_at, channel`,
  columns: ({ window }) => ({
    channel: { header: 'Channel', cell: (row) => row.channel },
    state: {
      header: 'State',
      cell: (row) => (row.refused_at ? 'refused' : 'waiting'),
      style: (row) => (row.refused_at ? 'red' : 'yellow'),
    },
    made: { header: 'Made', cell: (row) => clockTime(row.created_at, window.timeZone), isNumber: true },
    message: { header: 'Message', cell: (row) => row.title, isProse: true },
    error: { header: 'Error', cell: (row) => row.last_error, isProse: true, spare: 0 },
  }),
  whyEmpty: () => 'No message is waiting, and none was refused.',
});
