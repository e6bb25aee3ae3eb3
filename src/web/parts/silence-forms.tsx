/** The forms that start and end a silence. Where the pages cannot write, they give the command instead. */
import { endSilenceCommand, readSilenceRequest } from '../../alerts/silence-requests.ts';
import { identityOf } from '../../model/alert.ts';
import { counted } from '../../model/format.ts';
import { ALERTS_PATH } from '../../model/page-paths.ts';
import type { FiringAlert } from '../../queries/alerts.ts';
import { CANNOT_WRITE } from '../silencing.ts';
import { addressOf, idOf, useView } from '../view.ts';
import { Card } from './boxes.tsx';

const DURATIONS = { '2h': '2 hours', '30m': '30 minutes', '8h': '8 hours', '1d': '1 day', '7d': '7 days' };

const alertId = ({ rule, labels }: FiringAlert): string => idOf('alert', rule, identityOf(labels));

/** Returns the narrowest scope around the first alert that covers the others too. If none does, it is that alert alone. */
function scopeCovering({ labels }: FiringAlert, others: FiringAlert[]): string {
  const isOneSource = labels.source && others.every((other) => other.labels.source === labels.source);
  if (others.length === 0 || !isOneSource) return 'alert';
  const isOneCluster = labels.replica_id && others.every((other) => other.labels.cluster_id === labels.cluster_id);
  return isOneCluster ? 'cluster' : 'source';
}

/** Leads to the form that silences some alerts of one rule. Its address has an alert's id, a dot and a scope. */
export function SilenceLink({ alerts }: { alerts: FiringAlert[] }) {
  const { place } = useView();
  const [first, ...others] = alerts.filter((alert) => !alert.is_silenced);
  if (!place || !first) return null;
  const silence = `${alertId(first)}.${scopeCovering(first, others)}`;
  const more = others.length > 0 ? ` and ${counted(others.length, 'other')}` : '';
  return (
    <a href={`${addressOf(place, ALERTS_PATH, { silence })}#silence`} aria-label={`Silence ${first.subject}${more}`}>
      Silence
    </a>
  );
}

/** A form is sent to the view that it is on, without the form itself. */
function useAction(): string | undefined {
  const { place } = useView();
  return place ? addressOf(place, ALERTS_PATH, { silence: null }) : undefined;
}

/** Returns what can be silenced together with an alert, the narrowest first. */
function scopesOf({ rule, labels, subject }: FiringAlert, firing: FiringAlert[]) {
  const inSource = firing.filter((other) => other.rule === rule && other.labels.source === labels.source);
  const inCluster = inSource.filter((other) => other.labels.cluster_id === labels.cluster_id);
  const all = (where: string | undefined, alerts: FiringAlert[]) =>
    `every alert of this rule in ${where}, now ${counted(alerts.length, 'alert')}`;
  return [
    { scope: 'alert', text: `only ${subject}` },
    ...(labels.replica_id ? [{ scope: 'cluster', text: all(`the cluster ${labels.cluster}`, inCluster) }] : []),
    ...(labels.source ? [{ scope: 'source', text: all(`the source ${labels.source}`, inSource) }] : []),
  ];
}

interface SilenceFormProps {
  /** What `SilenceLink` has put in the address. */
  wanted: string;
  firing: FiringAlert[];
  canSilence: boolean;
}

export function SilenceForm({ wanted, firing, canSilence }: SilenceFormProps) {
  const action = useAction();
  const [id, wantedScope] = wanted.split('.');
  const alert = firing.find((each) => alertId(each) === id);
  if (!alert) {
    return (
      <p id="silence" class="notice tone-up">
        That alert is no longer firing.
      </p>
    );
  }
  const subject = { rule: alert.rule, labels: JSON.stringify(alert.labels) };
  const scopes = scopesOf(alert, firing);
  const chosenScope = scopes.find(({ scope }) => scope === wantedScope)?.scope ?? 'alert';
  const title = `Silence the rule ${alert.rule}`;
  if (!canSilence) {
    return (
      <Card id="silence" title={title} note={`${CANNOT_WRITE} Run one of these where the worker runs.`}>
        {scopes.map(({ scope, text }) => (
          <p>
            For {text}:<code class="command">{readSilenceRequest({ ...subject, scope, for: '2h' }).command}</code>
          </p>
        ))}
      </Card>
    );
  }
  return (
    <Card id="silence" title={title} note="Recording goes on. Only the messages are kept back.">
      <form class="fields" method="post" action={action} autocomplete="off">
        {Object.entries(subject).map(([name, value]) => (
          <input type="hidden" name={name} value={value} />
        ))}
        <fieldset>
          <legend>What</legend>
          {scopes.map(({ scope, text }) => (
            <label>
              <input type="radio" name="scope" value={scope} checked={scope === chosenScope} /> {text}
            </label>
          ))}
        </fieldset>
        <label>
          For how long
          <select name="for">
            {Object.entries(DURATIONS).map(([value, text]) => (
              <option value={value}>{text}</option>
            ))}
          </select>
        </label>
        <label>
          Why <input name="reason" maxlength={200} />
        </label>
        <button type="submit">Silence</button>
        <a href={action}>Cancel</a>
      </form>
    </Card>
  );
}

export function EndSilence({ id, canSilence }: { id: number; canSilence: boolean }) {
  const action = useAction();
  if (!canSilence) return <code class="command">{endSilenceCommand(id)}</code>;
  return (
    <form method="post" action={action}>
      <button type="submit" name="end" value={String(id)} aria-label={`End silence ${id}`}>
        End
      </button>
    </form>
  );
}
