/** Moves all of a rule's alerts on by one check. The function is pure: it is given the time, and stores nothing. */
import { type AlertState, alertKey, type CurrentState } from '../model/alert.ts';
import { merged } from '../model/values.ts';
import type { alertRules } from '../schema/alerts.ts';
import { sentenceOf } from './message.ts';
import { type Check, dueNotifications, type Notification, recordChanges } from './notifications.ts';
import type { Evaluation, Rule } from './rule.ts';
import { filteredFields } from './silences.ts';
import { type Step, step } from './state.ts';

/** What a rule keeps from one check to the next. */
type RuleState = Pick<typeof alertRules.$inferSelect, 'subjects' | 'selection_digest' | 'sent_at'>;

/** What one check found. */
export interface CheckResult extends Pick<Check, 'isSilenced'> {
  now: Date;
  evaluations: Evaluation[];
  /** Whether the last check was recent enough for the time since then to count as observed. */
  wasWatching: boolean;
}

export interface Outcome extends RuleState {
  /** `firing`, `resolved` and `dropped` are saved to the `alerts` table. */
  firing: Evaluation[];
  resolved: Evaluation[];
  /** The keys of the alerts that the settings no longer cover. They end without a message. */
  dropped: string[];
  notifications: Notification[];
}

export function advance(rule: Rule, stored: RuleState | undefined, result: CheckResult): Outcome {
  const { now, wasWatching } = result;
  const { absentText = 'is no longer listed.' } = rule;
  const check = checkOf(rule, stored, result);
  const outcome: Outcome = {
    subjects: {},
    selection_digest: rule.selectionDigest,
    sent_at: stored?.sent_at ?? null,
    firing: [],
    resolved: [],
    dropped: [],
    notifications: [],
  };

  const evaluations = new Map(result.evaluations.map((each) => [alertKey(rule.when, each.labels), each]));
  for (const [key, { labels, name, unsentResolved }] of Object.entries(stored?.subjects ?? {})) {
    if (evaluations.has(key)) continue;
    // The end of an alert that resolved before the settings changed is still sent, if it was being gathered.
    if (stored?.selection_digest !== rule.selectionDigest && !unsentResolved) outcome.dropped.push(key);
    else evaluations.set(key, { labels, name, isMet: false, text: absentText, facts: {} });
  }

  for (const [key, found] of evaluations) {
    const before = stored?.subjects[key];
    const heldBecause = found.isMet === null ? found.heldBecause : undefined;
    const evaluation = merged(found, {
      isOneOff: staysOneOff(before, found),
      // A replica whose state is unknown keeps the node on which it was last seen.
      labels: found.isMet === null && before ? merged(before.labels, found.labels) : found.labels,
    });
    const { labels, name, graceMs = 0, isOneOff } = evaluation;
    const timing = {
      forMs: isOneOff || rule.looksBack ? 0 : Math.max(rule.forMs, graceMs),
      resolveAfterMs: rule.resolveAfterMs,
    };
    // Time in which no worker evaluated the rule is unknown time.
    const stepOn = (previous: Step | undefined, isMet: boolean | null) =>
      step(wasWatching ? previous : step(previous, null, +now, timing), isMet, +now, timing);
    const next = stepOn(before, evaluation.isMet);
    const { withoutStale, hasNewOffer } = followNewOffers(before, evaluation, stepOn);
    const recorded = recordChanges(before ?? {}, merged(next, { hasNewOffer }), evaluation, check);
    const due = dueNotifications(recorded, evaluation, check);
    outcome.notifications.push(...due.notifications);

    const { event, isFiring, turningSinceMs } = next;
    if (event) outcome[event].push(evaluation);
    const after = { when: before?.when ?? rule.when, labels, name, isFiring, turningSinceMs, isOneOff, ...due.state };
    if (isFiring) {
      const current = heldBecause ? before?.current : currentStateOf(evaluation, before);
      outcome.subjects[key] = merged(after, { current, heldBecause, withoutStale });
    } else if (turningSinceMs !== null || after.unsentResolved) {
      outcome.subjects[key] = after;
    }
  }
  // Neither a reminder nor what one recipient has missed may delay the message about a new failure.
  if (outcome.notifications.some(({ kind, recipient }) => kind !== 'reminder' && !recipient)) outcome.sent_at = now;
  return outcome;
}

function currentStateOf(evaluation: Evaluation, before: AlertState | undefined): CurrentState {
  const { name, isMet, current } = evaluation;
  return {
    text: sentenceOf(name, current ?? evaluation),
    since: current?.since?.toJSON(),
    // A silence goes on covering an alert that is about to resolve, although its offer or its replicas have gone.
    items: isMet ? filteredFields(evaluation) : before?.current?.items,
  };
}

/** An alert that has fired for something that lasts gets its reminders and its end, whatever came before or after. */
function staysOneOff(alert: AlertState | undefined, { isMet, isOneOff }: Evaluation): boolean | undefined {
  if (!isMet) return alert?.isOneOff;
  return alert?.isFiring ? alert.isOneOff && isOneOff : isOneOff;
}

/**
 * Stale offers hold an alert for as long as their source is broken. That must not hide an offer that appears elsewhere
 * meanwhile. So a firing alert is also followed as if its stale offers had sold out, and is sent again when it would
 * then fire anew, unless it is one of those offers that has come back.
 */
function followNewOffers(
  alert: AlertState | undefined,
  { isMet, sellers }: Evaluation,
  stepOn: (previous: Step, isMet: boolean | null) => Step,
): Pick<AlertState, 'withoutStale'> & { hasNewOffer: boolean } {
  if (!alert?.isFiring || !sellers) return { hasNewOffer: false };
  const before = alert.withoutStale ?? { isFiring: true, turningSinceMs: null, staleSellers: [] };
  const isHeldByStale = isMet === null && sellers.stale.length > 0;
  const { isFiring, turningSinceMs, event } = stepOn(before, isHeldByStale ? false : isMet);
  const staleSellers = isMet ? before.staleSellers : sellers.stale;
  const agreesWithAlert = isFiring && turningSinceMs === null;
  return {
    withoutStale: agreesWithAlert ? undefined : { isFiring, turningSinceMs, staleSellers },
    hasNewOffer: event === 'firing' && !staleSellers.includes(sellers.best),
  };
}

function checkOf(rule: Rule, stored: RuleState | undefined, { now, evaluations, isSilenced }: CheckResult): Check {
  // The last message is in the future if the clock has stepped back.
  const isGathering = !!stored?.sent_at && now >= stored.sent_at && +now - +stored.sent_at < rule.gatherMs;
  // When one alert is due, one reminder names them all, so that they do not each keep a time of their own.
  const isTimeToRemind = evaluations.some((evaluation) => {
    const { isFiring, isOneOff, lastSent } = stored?.subjects[alertKey(rule.when, evaluation.labels)] ?? {};
    const isDue = isFiring && !isOneOff && lastSent && +now - lastSent.atMs >= rule.repeatMs;
    return isDue && evaluation.isMet && !isSilenced(evaluation.labels, evaluation);
  });
  const { isSignificantChange, resolveAfterMs } = rule;
  const recipients = rule.recipients.map(({ id }) => id);
  return { isSignificantChange, resolveAfterMs, recipients, nowMs: +now, isGathering, isTimeToRemind, isSilenced };
}
