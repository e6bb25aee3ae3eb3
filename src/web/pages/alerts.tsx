import { duration } from '../../model/format.ts';
import type { ChannelStatus } from '../../queries/alerts.ts';
import { silences } from '../../questions/declared/silences.ts';
import type { Alerts } from '../data/alerts.ts';
import { MOST_ROWS_AT_FIRST } from '../limits.ts';
import { Problems, Since, Toolbar } from '../parts/attention.tsx';
import { Badge, Card, Empty, Section } from '../parts/boxes.tsx';
import { Limited } from '../parts/limited.tsx';
import { QuestionTable } from '../parts/question-table.tsx';
import { Table } from '../parts/table.tsx';
import { useClock } from '../view.ts';

const Firing = ({ firing }: Alerts) => (
  <Section id="firing" title="Firing">
    {firing.length === 0 ? (
      <Empty>No alert is firing.</Empty>
    ) : (
      <Card>
        <Limited name="alerts" rows={firing} limit={MOST_ROWS_AT_FIRST} which="first">
          {(shown) => (
            <Table
              rows={shown}
              columns={[
                { header: 'Rule', cell: (row) => row.rule },
                {
                  header: 'State',
                  cell: (row) => (
                    <>
                      {row.is_silenced ? <Badge tone="plain">silenced</Badge> : <Badge tone="down">firing</Badge>}{' '}
                      <Since time={row.fired_at} />
                    </>
                  ),
                },
                { header: 'What', cell: (row) => row.text, isProse: true },
                { header: 'Held', cell: (row) => row.held_because, isProse: true },
              ]}
            />
          )}
        </Limited>
      </Card>
    )}
  </Section>
);

const Silences = (alerts: Alerts) =>
  alerts.silences.length === 0 ? null : (
    <Section id="silences" title="Silences">
      <Card>
        <QuestionTable question={silences} rows={alerts.silences} />
      </Card>
    </Section>
  );

function channelBadge({ is_failing, in_service }: ChannelStatus) {
  if (!in_service) return <Badge tone="plain">not in the settings</Badge>;
  return is_failing ? <Badge tone="down">failing</Badge> : <Badge tone="up">working</Badge>;
}

function Delivery({ channels, undelivered }: Alerts) {
  const clock = useClock();
  if (channels.length === 0) return null;
  return (
    <Section id="delivery" title="Delivery">
      <Card title="Channels">
        <Table
          rows={channels}
          columns={[
            { header: 'Channel', cell: (row) => row.channel },
            { header: 'State', cell: channelBadge },
            { header: 'Waiting', cell: (row) => row.waiting, isNumber: true },
            { header: 'Refused', cell: (row) => row.refused, isNumber: true },
            { header: 'Last delivered', cell: (row) => clock(row.last_delivered_at) ?? 'never', isNumber: true },
            { header: 'Error', cell: (row) => row.last_error, isProse: true },
          ]}
        />
      </Card>
      {undelivered.total > 0 && (
        <Card title="Undelivered messages">
          <Limited
            name="messages"
            {...undelivered}
            limit={25}
            which="waiting or latest"
            isOpen={(row) => !row.refused_at}
          >
            {(shown) => (
              <Table
                rows={shown}
                columns={[
                  { header: 'Channel', cell: (row) => row.channel },
                  {
                    header: 'State',
                    cell: (row) =>
                      row.refused_at ? <Badge tone="down">refused</Badge> : <Badge tone="degraded">waiting</Badge>,
                  },
                  { header: 'Made', cell: (row) => clock(row.created_at), isNumber: true },
                  { header: 'Message', cell: (row) => row.title, isProse: true },
                  { header: 'Error', cell: (row) => row.last_error, isProse: true },
                ]}
              />
            )}
          </Limited>
        </Card>
      )}
    </Section>
  );
}

export function AlertHistory({ history }: Pick<Alerts, 'history'>) {
  const clock = useClock();
  if (history.total === 0) return <Empty>No alert that has ended was firing in this window.</Empty>;
  const hasDropped = history.rows.some(({ ended_as }) => ended_as === 'dropped');
  return (
    <Card
      note={
        hasDropped &&
        'An alert is dropped when its rule or its subject is taken away. That says nothing of whether it was over.'
      }
    >
      <Limited name="alerts" {...history} limit={50} which="latest">
        {(shown) => (
          <Table
            rows={shown}
            columns={[
              { header: 'Rule', cell: (row) => row.rule },
              { header: 'Fired', cell: (row) => clock(row.fired_at), isNumber: true },
              { header: 'For', cell: (row) => row.ended_at && duration(+row.ended_at - +row.fired_at), isNumber: true },
              {
                header: 'Outcome',
                cell: (row) => <Badge tone={row.ended_as === 'resolved' ? 'up' : 'plain'}>{row.ended_as}</Badge>,
              },
              { header: 'What', cell: (row) => row.text, isProse: true },
            ]}
          />
        )}
      </Limited>
    </Card>
  );
}

export const AlertsPage = (alerts: Alerts) => (
  <>
    <Problems />
    <h1>Alerts</h1>
    <Firing {...alerts} />
    <Silences {...alerts} />
    <Delivery {...alerts} />
    <Section id="history" title="History" note="The window applies to the history. The filters do not apply to alerts.">
      <Toolbar />
      <AlertHistory {...alerts} />
    </Section>
  </>
);
