/**
 * Decides what the channels are sent about one alert, in pure functions. `state.ts` decides what is true, and the
 * history follows that. Gathering and silences only decide when, and whether, the channels hear of it.
 */
import type { Labels, NotificationState, Report } from '../model/alert.ts';
import type { Evaluation, Rule } from './rule.ts';
import type { Step } from './state.ts';

/** The kinds of notification, in the order in which they are sent. */
export const NOTIFICATION_KINDS = ['firing', 'changed', 'reminder', 'resolved'] as const;
export type NotificationKind = (typeof NOTIFICATION_KINDS)[number];

/** What holds for all of a rule's alerts at one check. */
export interface Check extends Pick<Rule, 'isSignificantChange' | 'resolveAfterMs'> {
  nowMs: number;
  /** The ids of the recipients that the rule has now. */
  recipients: string[];
  isGathering: boolean;
  isTimeToRemind: boolean;
  isSilenced(labels: Labels, report: Report): boolean;
}

export interface Notification {
  kind: NotificationKind;
  labels: Labels;
  name: string;
  report: Report;
  incident: string;
  /** A notification that names a recipient is for that one alone, as the others have had it already. */
  recipient?: string;
}

/** Records what has happened to an alert, so that it can be sent now or later. */
export function recordChanges(
  before: NotificationState,
  { isFiring, event, hasNewOffer }: Step & { hasNewOffer: boolean },
  evaluation: Evaluation,
  check: Check,
): NotificationState {
  const { labels, text, facts, items, level, levelSinceMs } = evaluation;
  const report = { text, facts, items, level };
  const isSeenFiring = isFiring && evaluation.isMet === true;
  let { lastSent, unsentFiring, unsentResolved, wasSilenced } = before;

  if (isSeenFiring && (!lastSent || hasNewOffer)) unsentFiring = report;
  if (unsentFiring && check.isSilenced(labels, unsentFiring)) unsentFiring = undefined;
  if (isSeenFiring && check.isSilenced(labels, report)) wasSilenced = true;

  // No silence holds back the end of an alert that was sent. One that fires again before its end is sent has gone on.
  if (event === 'resolved') unsentResolved = report;
  if (isFiring || !(lastSent || unsentFiring)) unsentResolved = undefined;

  if (lastSent) {
    const hasSettled = levelSinceMs !== undefined && check.nowMs - levelSinceMs >= check.resolveAfterMs;
    const isNewBase = lastSent.level === undefined || (hasSettled && !hasChanged(lastSent.level, level, check));
    lastSent = {
      incident: lastSent.incident,
      level: isSeenFiring && isNewBase ? level : lastSent.level,
      // The stored time is in the future if the clock has stepped back.
      atMs: Math.min(lastSent.atMs, check.nowMs),
      // Where it is not known who was notified, nobody is notified again.
      atMsByRecipient: lastSent.atMsByRecipient ?? timeFor(check.recipients, lastSent.atMs),
    };
  }
  return { lastSent, unsentFiring, unsentResolved, wasSilenced };
}

/** Returns what is to be sent about an alert now, and the alert's state once that is sent. */
export function dueNotifications(before: NotificationState, evaluation: Evaluation, check: Check) {
  const { labels, name } = evaluation;
  const notifications: Notification[] = [];
  let state = before;

  const kind = before.unsentFiring ? 'firing' : dueRepeat(before, evaluation, check);
  if (kind && !check.isGathering) {
    const report = before.unsentFiring ?? evaluation;
    // The alerts of one message share an incident. A reminder belongs to the incident that it is about.
    const kept = kind === 'reminder' ? before.lastSent : undefined;
    const { incident, level } = kept ?? { incident: `${new Date(check.nowMs).toJSON()}/${kind}`, level: report.level };
    const atMsByRecipient = timeFor(check.recipients, check.nowMs);
    notifications.push({ kind, labels, name, report, incident });
    state = { lastSent: { atMs: check.nowMs, level, incident, atMsByRecipient } };
  } else if (before.lastSent && isRepeatable(before, evaluation, check)) {
    // A recipient who was added after the others were notified is sent the alert at once.
    const { incident, atMsByRecipient: known = {} } = before.lastSent;
    const added = check.recipients.filter((recipient) => !Object.hasOwn(known, recipient));
    for (const recipient of added)
      notifications.push({ kind: 'firing', labels, name, report: evaluation, incident, recipient });
    const atMsByRecipient = { ...known, ...timeFor(added, check.nowMs) };
    state = { ...before, lastSent: { ...before.lastSent, atMsByRecipient } };
  }
  if (state.lastSent && before.unsentResolved && !check.isGathering) {
    const { incident } = state.lastSent;
    if (!evaluation.isOneOff)
      notifications.push({ kind: 'resolved', labels, name, report: before.unsentResolved, incident });
    state = {};
  }
  return { notifications, state };
}

/** Returns why an alert that was sent is to be sent again now, if it is. */
function dueRepeat(state: NotificationState, evaluation: Evaluation, check: Check): NotificationKind | undefined {
  if (!state.lastSent || !isRepeatable(state, evaluation, check)) return undefined;
  if (hasChanged(state.lastSent.level, evaluation.level, check)) return 'changed';
  return state.wasSilenced || check.isTimeToRemind ? 'reminder' : undefined;
}

const isRepeatable = (state: NotificationState, evaluation: Evaluation, check: Check) =>
  !state.unsentFiring &&
  !state.unsentResolved &&
  evaluation.isMet &&
  !evaluation.isOneOff &&
  !check.isSilenced(evaluation.labels, evaluation);

const hasChanged = (sentLevel: number | undefined, level: number | undefined, check: Check) =>
  level !== undefined && sentLevel !== undefined && check.isSignificantChange?.(level, sentLevel);

const timeFor = (recipients: string[], atMs: number) => Object.fromEntries(recipients.map((id) => [id, atMs]));
