/** Makes a test case of a source's recorded dry runs. */
import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import type { Feed } from '../../collectors/collector.ts';
import type { Source } from '../../collectors/source.ts';
import type { Request } from '../../http/exchange.ts';
import { withoutFieldList } from '../../mapping/sample.ts';
import { mappingSettings } from '../../mapping/schema.ts';
import { addToGroup } from '../../model/groups.ts';
import { type Fields, fields, instant } from '../../model/values.ts';
import { type DryRun, rowsOf } from '../../polling/dry-run.ts';
import type { Variables } from '../../settings/environment.ts';
import type { CaseResponse } from './case.ts';
import { type Draft, draftResponses, exactness, responseOf } from './drafts.ts';
import { Reads } from './reads.ts';
import type { Recording } from './recording.ts';
import { Redactor } from './redactor.ts';
import { type Replayed, replay } from './replay.ts';
import { caseSettings, namedSecrets } from './settings.ts';
import { trim } from './trim.ts';

export interface RecordedFeed {
  feed: Feed;
  recording: Recording;
  run: DryRun;
}

export interface RecordedSource {
  source: Source;
  /** The source's settings, as the user wrote them. */
  written: Fields;
  variables: Variables;
  startedAt: Date;
  feeds: RecordedFeed[];
}

export interface Case {
  settings: Fields;
  responses: CaseResponse[];
  /** What each feed makes of those responses. */
  runs: DryRun[];
  /** Whether that is what it made of the real answers, apart from what was hidden. */
  isFaithful: boolean;
}

/** Only these kinds are known to be public. Any other, including one that is added later, is cut down. */
const isPublic = ({ kind }: Feed) => kind === 'offers' || kind === 'rates';

export async function makeCase(recorded: RecordedSource, stop: AbortSignal): Promise<Case> {
  const { source, written, variables, startedAt, feeds } = recorded;
  const { collector } = source;
  const { baseUrl, isDefaultAddress } = source.endpoint;
  const exchanges = feeds.flatMap(({ recording }) => recording.exchanges);
  const secrets = [
    ...feeds.flatMap(({ recording }) => [...recording.secrets]),
    ...namedSecrets(written, variables, exchanges),
  ];
  const redactor = new Redactor({ secrets, baseUrl, isOwnAddress: !isDefaultAddress });
  const settings = caseSettings(written, collector, redactor, exchanges);
  const mapping = 'map' in collector.settings ? z.object(mappingSettings).parse(written) : undefined;
  const replayOf = (feed: Feed, name: string): Replayed => ({
    name,
    collector,
    settings: { ...settings, type: source.type },
    feed: feed.name,
    stop,
  });

  const ofEachFeed: CaseResponse[] = [];
  for (const { feed, recording, run } of feeds) {
    const replayed = replayOf(feed, source.name);
    const drafts = draftResponses(recording.exchanges, { redactor, mapping, isPrivate: !isPublic(feed) });
    const unsent = await unsentRequests(replayed, drafts, run);
    if (!isPublic(feed)) await keepWhatIsRead(replayed, drafts, unsent, startedAt);
    for (const response of [...drafts.map(responseOf), ...unsent]) ofEachFeed.push({ feed: feed.name, ...response });
  }
  const responses = shareResponses(ofEachFeed).sort((a, b) => exactness(b) - exactness(a));

  const runs: DryRun[] = [];
  let isFaithful = true;
  for (const { feed, run } of feeds) {
    isFaithful &&= outline(await replay(replayOf(feed, source.name), responses)) === outline(run);
    // The tests name a source after its type.
    runs.push(await replay(replayOf(feed, source.type), responses));
  }
  return { settings, responses, runs, isFaithful };
}

/** Keeps one response to each request, and names its feed only where the feeds got different ones. */
function shareResponses(responses: CaseResponse[]): CaseResponse[] {
  const byRequest = new Map<string, CaseResponse[]>();
  for (const each of responses) addToGroup(byRequest, JSON.stringify([each.request, each.request_body]), each);
  return [...byRequest.values()].flatMap((group) => {
    const shared = group.map((response) => ({ ...response, feed: undefined }));
    return shared.every((response) => isDeepStrictEqual(response, shared[0])) ? shared.slice(0, 1) : group;
  });
}

/** A poll can fail before it sends a request, as when it can get no credentials. In the case, that request fails. */
async function unsentRequests(replayed: Replayed, drafts: Draft[], { error }: DryRun): Promise<CaseResponse[]> {
  if (!error) return [];
  const unsent: CaseResponse[] = [];
  function whenMissing({ method, url }: Request): CaseResponse {
    const response = { request: `${method} ${url.pathname}`, failure: error?.kind };
    unsent.push(response);
    return response;
  }
  await replay(replayed, drafts.map(responseOf), { whenMissing });
  return unsent;
}

async function keepWhatIsRead(
  replayed: Replayed,
  drafts: Draft[],
  unsent: CaseResponse[],
  startedAt: Date,
): Promise<void> {
  const responses = () => [...drafts.map(responseOf), ...unsent];
  const reads = new Reads();
  await replay(replayed, responses(), { jsonOf: ({ body }) => reads.watch(body) });
  await trim(drafts, reads, async () => describe(await replay(replayed, responses()), startedAt));
}

/** Returns all that a replay has found, except for any time that the collector took from the clock. */
function describe(run: DryRun, startedAt: Date): string {
  const { rejected, warnings, error } = run;
  // A mapping's error names every field that it did not find a use for, which is no reason to keep them.
  const message = error && withoutFieldList(error.message);
  const found = [rowsOf(run), rejected.map(({ reason }) => reason), warnings, error?.kind, message];
  const now = new Date();
  return JSON.stringify(found, (_name, value: unknown) => {
    const time = instant(value);
    return time && time >= startedAt && time <= now ? 'now' : value;
  });
}

/** Names are left out, as hiding an address or the user's aliases may have changed them. */
function outline(run: DryRun): string {
  const rows = rowsOf(run).map((row) => {
    const { price_per_hour, stock, gpu_count, state, per_euro } = fields(row);
    return [price_per_hour, stock, gpu_count, state, per_euro];
  });
  return JSON.stringify([rows, run.rejected.length, run.error?.kind]);
}
