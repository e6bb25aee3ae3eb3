import { setImmediate } from 'node:timers/promises';
import type { Collector, Feed } from '../../collectors/collector.ts';
import { sourceSchema } from '../../collectors/source.ts';
import type { Transport } from '../../http/client.ts';
import type { Request } from '../../http/exchange.ts';
import type { Answer, Http } from '../../http/http.ts';
import { Pacer } from '../../http/pacer.ts';
import { BUILT_IN_CATALOGUE } from '../../model/catalogue/catalogue.ts';
import { UserError } from '../../model/errors.ts';
import type { Fields } from '../../model/values.ts';
import { type DryRun, dryRun } from '../../polling/dry-run.ts';
import { buildSource } from '../sources.ts';
import { BASE_URL, type CaseResponse, fits, testSecrets, throwIfFailure } from './case.ts';

/** Nothing is ever sent to this address. */
const REPLAY_URL = 'http://replay.invalid';

export interface Replayed {
  /** The name of the source, which is also that of its cluster where it has only one. */
  name: string;
  collector: Collector;
  settings: Fields & { type: string };
  feed: string;
  stop: AbortSignal;
}

export interface ReplayOptions {
  /** Returns the response to a request that no other fits. The default is status 404. */
  whenMissing?(request: Request): CaseResponse;
  /** Returns what the collector gets in place of a response's parsed JSON. */
  jsonOf?(response: CaseResponse): unknown;
}

/** Reads one feed from a case's responses, in memory. The source is made anew each time, as it may remember things. */
export async function replay(
  replayed: Replayed,
  responses: CaseResponse[],
  options: ReplayOptions = {},
): Promise<DryRun> {
  const { name, collector, settings, stop } = replayed;
  // A replay waits for nothing, so a long run of them would never notice Ctrl-C.
  await setImmediate();
  if (stop.aborted) throw new UserError(`gpuledger was stopped before it had saved ${name}.`);

  const served = new WeakMap<Answer['headers'], CaseResponse>();
  const transport: Transport = async (request) => {
    const response = responses.find((each) => fits(each, request, replayed.feed)) ??
      options.whenMissing?.(request) ?? { request: '', status: 404 };
    throwIfFailure(response);
    const { status = 200, body = '' } = response;
    const withAddress = (text: string) => text.replaceAll(BASE_URL, REPLAY_URL);
    const sent = new Map(Object.entries({ 'content-type': 'application/json', ...response.headers }));
    const headers = { get: (header: string) => withAddress(sent.get(header.toLowerCase()) ?? '') || null };
    served.set(headers, response);
    const text = withAddress(typeof body === 'string' ? body : JSON.stringify(body));
    return { response: { ok: status >= 200 && status < 300, status, headers }, body: { text, bytes: text.length } };
  };
  function change(answer: Answer): Answer {
    const response = served.get(answer.headers);
    return response && options.jsonOf ? { ...answer, json: options.jsonOf(response) } : answer;
  }

  const plan = sourceSchema(collector).parse({ ...settings, base_url: REPLAY_URL });
  const source = buildSource(name, plan, { folder: '.', variables: testSecrets(settings.type) });
  const endpoint = { ...source.endpoint, transport, retries: 0, pacer: new Pacer(Number.POSITIVE_INFINITY) };
  const feed = source.feeds.find((each) => each.name === replayed.feed);
  if (!feed) throw new Error(`The saved settings have no feed ${replayed.feed}.`);
  return dryRun({ ...source, endpoint }, withChangedAnswers(feed, change), BUILT_IN_CATALOGUE, stop);
}

function withChangedAnswers<Kind extends Feed>(feed: Kind, change: (answer: Answer) => Answer): Kind {
  const read = ({ http }: { http: Http }) => {
    const request: Http['request'] = async (path, options) => change(await http.request(path, options));
    const changed: Http = {
      request,
      getJson: async (path, options) => (await request(path, options)).json,
      getText: (path, options) => http.getText(path, options),
      requestText: (path, options) => http.requestText(path, options),
      async *pages(path, nextLink, options) {
        for await (const page of http.pages(path, nextLink, options)) yield { ...page, ...change(page) };
      },
    };
    return feed.read({ http: changed, lastKnown: async () => [] });
  };
  return { ...feed, read };
}
