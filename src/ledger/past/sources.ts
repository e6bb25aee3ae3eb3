/** Decides which feed of a later source each feed of an earlier one is the past of. */
import type { Database } from '../../database/connect.ts';
import { UserError } from '../../model/errors.ts';
import type { FeedRow } from '../history.ts';
import type { Target } from './identities.ts';
import { isSameCollector } from './match-offers.ts';
import { countJoined, findTargets, type Pairing, type Plan, planJoin } from './plan.ts';

interface SourceJoin {
  plan: Plan;
  /** The feeds that the later source has nothing like. They only take its name. */
  renamed: FeedRow[];
}

export async function planSourceJoin(db: Database, own: FeedRow[], newSource: string): Promise<SourceJoin> {
  const pairings: Pairing[] = [];
  const renamed: FeedRow[] = [];
  const empty: FeedRow[] = [];
  for (const past of own) {
    const owner = own.find(({ id }) => id === past.past_of) ?? past;
    const targets = await counterpartsOf(db, owner, own, newSource);
    if (targets.length === 0) renamed.push(past);
    else if (!past.last_snapshot_at) empty.push(past);
    else pairings.push({ past, targets });
  }
  for (const pairing of pairings) check(pairing, newSource);

  const plan = await planJoin(db, pairings);
  if (pairings.length > 0 && countJoined(plan) === 0) {
    const source = own[0]?.source;
    throw new UserError(
      `"${source}" has nothing from before "${newSource}" began, so it cannot be its past. To keep it, make ` +
        `"${newSource}" the past of "${source}", and then rename that. Otherwise, see "gpuledger sources remove".`,
    );
  }
  return { plan: { ...plan, pasts: [...plan.pasts, ...empty] }, renamed };
}

async function counterpartsOf(db: Database, past: FeedRow, own: FeedRow[], newSource: string): Promise<Target[]> {
  const polled = await findTargets(db, newSource, past.kind, 'poll');
  const all = polled.length > 0 ? polled : await findTargets(db, newSource, past.kind, 'import');
  if (past.origin === 'import') return all;
  const namesakes = all.filter(({ feed }) => feed.feed === past.feed);
  if (namesakes.length > 0) return namesakes;

  // Another collector may have another name for the same list. Several lists cannot be the past of one.
  const hasSibling = own.some(
    ({ origin, kind, feed }) => origin === 'poll' && kind === past.kind && feed !== past.feed,
  );
  return hasSibling ? [] : all.filter(({ feed }) => !isSameCollector(feed, past));
}

function check({ past, targets }: Pairing, newSource: string): void {
  if (targets.every(({ firstAt }) => !firstAt)) {
    throw new UserError(
      `${newSource}/${targets[0]?.feed.feed} has no snapshot yet. Try again after its first poll. If all of "${newSource}" ` +
        'is empty, you can instead remove it, and then rename.',
    );
  }
  // Otherwise "import --replace" would later delete the polls.
  if (past.origin === 'poll' && targets.some(({ feed }) => feed.origin === 'import')) {
    throw new UserError(`"${past.source}" was polled, so it cannot be the past of "${newSource}", which was imported.`);
  }
  if (past.describes !== null && targets.some(({ feed }) => feed.describes !== past.describes)) {
    throw new UserError(
      `"${past.source}" describes "${past.describes}" and "${newSource}" does not, so it cannot be its past.`,
    );
  }
  if (targets.some(({ feed }) => feed.describes === past.source)) {
    throw new UserError(`"${newSource}" describes "${past.source}", so it would be left with no nodes to describe.`);
  }
  if (past.credit && targets.some(({ feed }) => feed.credit !== past.credit)) {
    throw new UserError(
      `The data of "${past.source}" must be shown with its credit, which it would lose in "${newSource}".`,
    );
  }
}
