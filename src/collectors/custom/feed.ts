/** A feed that asks for a list, and takes the answers through a mapping. */
import { hash } from 'node:crypto';
import type { Http } from '../../http/http.ts';
import { type Body, valueIn } from '../../mapping/answer.ts';
import { type Mapped, mapClusters, mapOffers } from '../../mapping/poll.ts';
import type { Mapping } from '../../mapping/schema.ts';
import { PollError } from '../../model/errors.ts';
import type { AnswerDate, Rejection } from '../../model/snapshot.ts';
import { isFields } from '../../model/values.ts';
import { requireSome } from '../answers.ts';
import { DEFAULT_STARTUP_GRACE_MS } from '../clusters.ts';
import type { ClusterFeed, OfferFeed } from '../collector.ts';
import { readPages } from './paging.ts';
import { type ReplicaSettings, stateReader, withEmptyCluster } from './replicas.ts';
import { type MappedRequest, optionsOf } from './request.ts';

export interface MappedList {
  /** The feed's name and scope. */
  name: string;
  scope: Record<string, unknown>;
  /** The path of the file, the program or the request. Messages name it, and its ending may tell the format. */
  origin: string;
  request: MappedRequest;
  mapping: Mapping;
}

/** A scope is stored and shown, and a query or an argument could hold a secret. So such parts go in as a digest. */
export function digestOf(parts: object): string {
  const byName = ([a]: [string, unknown], [b]: [string, unknown]) => (a < b ? -1 : 1);
  const sorted = (_key: string, value: unknown) =>
    isFields(value) ? Object.fromEntries(Object.entries(value).sort(byName)) : value;
  return hash('sha256', JSON.stringify(parts, sorted)).slice(0, 12);
}

/** These functions of JSONata can give another value for the same answer. `$toMillis` fills in what a time lacks from today. */
const UNSTEADY_FUNCTION = /\$(now|millis|toMillis|random|shuffle|eval)\b/;

/** A row's time is held against the clock, as one in the future is refused. */
const usesClockOrChance = ({ mapping, request }: MappedList) =>
  Boolean(mapping.map?.time) || UNSTEADY_FUNCTION.test(JSON.stringify([mapping, request]));

export const offerFeed = (list: MappedList, mayBeEmpty: boolean): OfferFeed => ({
  kind: 'offers',
  name: list.name,
  scope: list.scope,
  maySlip: list.request.paging !== undefined,
  hasOtherInputs: usesClockOrChance(list),
  async *read({ http, lastKnown }) {
    const mapped = await mapOffers(list.mapping, readBodies(http, list), lastKnown);
    if (!mayBeEmpty) requireSome([...mapped.items, ...mapped.rejected], `${list.origin} lists no offer`);
    yield* entriesOf(mapped);
  },
});

export function replicaFeed(list: MappedList, settings: ReplicaSettings): ClusterFeed {
  const options = { autoscaled: settings.autoscaled ?? false, verdictOf: stateReader(settings) };
  return {
    kind: 'clusters',
    name: list.name,
    scope: list.scope,
    maySlip: list.request.paging !== undefined,
    startupGraceMs: settings.startup_grace ?? DEFAULT_STARTUP_GRACE_MS,
    async *read({ http, lastKnown }) {
      const mapped = await mapClusters(list.mapping, readBodies(http, list), lastKnown, options);
      yield* entriesOf(withEmptyCluster(mapped, list.mapping, options.autoscaled));
    },
  };
}

function entriesOf<Item>({ items, rejected, time }: Mapped<Item>): (Item | Rejection | AnswerDate)[] {
  return [...rejected, ...items, ...(time ? [{ answerDate: time }] : [])];
}

async function* readBodies(http: Http, { origin: name, request, mapping }: MappedList): AsyncIterable<Body> {
  const { path = '', paging, complete } = request;
  const options = optionsOf(request);
  const answers = paging
    ? readPages(http, { name, path, options, paging, mapping })
    : [await http.requestText(path, options)];
  let lastAnswer: unknown;
  for await (const { json, text, headers } of answers) {
    // A login page would otherwise be read as CSV, and its words quoted as the names of fields.
    if (/^\s*<[!?a-z]/i.test(text)) {
      throw new PollError('bad_response', `${name} is an HTML page or XML, and not JSON, JSON Lines or CSV.`);
    }
    lastAnswer = json;
    yield { name, text, contentType: paging ? 'application/json' : (headers.get('content-type') ?? undefined) };
  }
  if (complete && (await valueIn(lastAnswer, complete)) !== true) {
    throw new PollError('incomplete', `${name} may not be the whole list, as this is not true of it: ${complete}`);
  }
}
