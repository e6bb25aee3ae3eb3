import { DROPPED_NOTE } from '../../questions/declared/alert-history.ts';
import { type Alerts, loadAlerts, loadAlertsJson } from '../data/alerts.ts';
import { AlertText, Lasted, Problems } from '../parts/attention.tsx';
import { Card, Empty, Section } from '../parts/boxes.tsx';
import { Toolbar } from '../parts/controls.tsx';
import { Jumps } from '../parts/links.tsx';
import { QuestionTable } from '../parts/question-table.tsx';
import { EndSilence, SilenceForm, SilenceLink } from '../parts/silence-forms.tsx';
import { CANNOT_WRITE } from '../silencing.ts';
import { useView } from '../view.ts';
import type { Page } from './page.ts';

function Firing({ firing, canSilence }: Alerts) {
  const wanted = useView().place?.choices.silence;
  return (
    <Section id="firing" title="Firing">
      {wanted && <SilenceForm wanted={wanted} firing={firing.rows} canSilence={canSilence} />}
      {firing.total === 0 ? (
        <Empty>No alert is firing.</Empty>
      ) : (
        <Card id="firing-list">
          <QuestionTable
            of={firing}
            noun="alerts"
            show={['rule', 'state', 'what', 'for', 'held']}
            cells={{ what: (row) => <AlertText {...row} />, for: (row) => <Lasted since={row.since} /> }}
            action={{ header: 'Messages', cell: (row) => !row.is_silenced && <SilenceLink alerts={[row]} /> }}
          />
        </Card>
      )}
    </Section>
  );
}

const Silences = ({ silences, canSilence }: Alerts) =>
  silences.total === 0 ? null : (
    <Section id="silences" title="Silences" note={!canSilence && `${CANNOT_WRITE} To end a silence, run its command.`}>
      <Card>
        <QuestionTable
          of={silences}
          action={{ header: 'End it', cell: ({ id }) => <EndSilence id={id} canSilence={canSilence} /> }}
        />
      </Card>
    </Section>
  );

const Delivery = ({ channels, undelivered }: Alerts) =>
  channels.total === 0 ? null : (
    <Section id="delivery" title="Delivery">
      <Card title="Channels">
        <QuestionTable of={channels} />
      </Card>
      {undelivered.total > 0 && (
        <Card title="Undelivered messages">
          <QuestionTable of={undelivered} which="waiting or latest" isOpen={(row) => !row.refused_at} />
        </Card>
      )}
    </Section>
  );

export function AlertHistory({ history }: Pick<Alerts, 'history'>) {
  if (history.total === 0) return <Empty>No alert that has ended was firing in this window.</Empty>;
  return (
    <Card>
      <QuestionTable
        of={history}
        limit={50}
        which="latest"
        cells={{ what: (row) => <AlertText {...row} /> }}
        notes={(shown) => [shown.some(({ ended_as }) => ended_as === 'dropped') && DROPPED_NOTE]}
      />
    </Card>
  );
}

export const alertsPage: Page<Alerts> = {
  path: 'alerts',
  uses: { filters: [], hasWindow: true, hasMoney: false },
  load: loadAlerts,
  json: loadAlertsJson,
  title: () => 'Alerts',
  draw: (alerts) => (
    <>
      <Problems />
      <h1>Alerts</h1>
      <Jumps
        to={{
          firing: 'Firing',
          silences: alerts.silences.total > 0 && 'Silences',
          delivery: alerts.channels.total > 0 && 'Delivery',
          history: 'History',
        }}
      />
      <Firing {...alerts} />
      <Silences {...alerts} />
      <Delivery {...alerts} />
      <Section id="history" title="History">
        <Toolbar />
        <AlertHistory {...alerts} />
      </Section>
    </>
  ),
};
