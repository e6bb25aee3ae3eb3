/** A client for the lists of EC2's API, which takes signed forms and answers in XML. */
import { AwsV4Signer } from 'aws4fetch';
import { XMLParser } from 'fast-xml-parser';
import type { Credentials } from '../../http/credentials.ts';
import type { Http } from '../../http/http.ts';
import { PollError } from '../../model/errors.ts';
import { type Fields, fields, isFields, listOfFields } from '../../model/values.ts';
import type { Keyring } from './keys.ts';

const VERSION = '2016-11-15';
const PAGE_SIZE = '1000';

/** One account in one region. */
export interface Ec2 {
  region: string;
  keyring: Keyring;
}

export interface ListRequest {
  action: string;
  /** The element of the answer that holds the items. */
  list: string;
  parameters?: Record<string, string>;
  /** An item must have one of the values of each filter. */
  filters?: Record<string, string[]>;
}

/** Yields the items of all the pages. Their values are text. */
export async function* listItems(http: Http, ec2: Ec2, request: ListRequest): AsyncIterable<Fields> {
  const { action, list, parameters, filters = {} } = request;
  const form = { Action: action, Version: VERSION, ...filterParameters(filters), MaxResults: PAGE_SIZE, ...parameters };
  const options = { origin: `https://ec2.${ec2.region}.amazonaws.com`, credentials: signer(ec2, action), meantStatus };
  const tokens = new Set<string>();
  let token = '';
  do {
    if (tokens.has(token)) throw new PollError('bad_response', `The pages of ${action} go round in a loop.`);
    tokens.add(token);
    const xml = await http.getText('/', { ...options, form: token ? { ...form, NextToken: token } : form });
    const page = parsePage(xml, action, list);
    yield* page.items;
    token = page.nextToken;
  } while (token);
}

function filterParameters(filters: Record<string, string[]>): Record<string, string> {
  const entries = Object.entries(filters).flatMap(([name, values], filter) => [
    [`Filter.${filter + 1}.Name`, name],
    ...values.map((value, index) => [`Filter.${filter + 1}.Value.${index + 1}`, value]),
  ]);
  return Object.fromEntries(entries);
}

function signer({ region, keyring }: Ec2, action: string): Credentials {
  return {
    advice: `Check the credentials ${keyring.place}: they need ec2:${action}, in an account that has enabled ${region}.`,
    headers: async () => ({}),
    async sign({ method, url, body }, signal) {
      const keys = await keyring.keys(signal);
      const signed = await new AwsV4Signer({ ...keys, service: 'ec2', region, method, url: url.href, body }).sign();
      return Object.fromEntries(signed.headers);
    },
    secrets: () => keyring.secrets(),
    renew() {
      keyring.forget();
      return true;
    },
  };
}

/** EC2 answers 503 to too many requests, and 400 to keys that have expired. */
function meantStatus(xml: string): number | undefined {
  if (xml.includes('<Code>RequestLimitExceeded<')) return 429;
  return /<Code>(RequestExpired|ExpiredToken)</.test(xml) ? 401 : undefined;
}

const parser = new XMLParser({ parseTagValue: false, isArray: (name) => name === 'item' });

function parsePage(xml: string, action: string, list: string): { items: Fields[]; nextToken: string } {
  const { [list]: set, nextToken = '' } = parseAnswer(xml, `${action}Response`);
  // An empty element is parsed as empty text.
  const isList = set === '' || (isFields(set) && Array.isArray(set.item));
  if (isList && typeof nextToken === 'string') return { items: listOfFields(fields(set).item), nextToken };
  throw new PollError('bad_response', `${action} answered with no whole list. Check base_url, and any proxy.`);
}

function parseAnswer(xml: string, root: string): Fields {
  // The parser takes an answer that is cut off between two elements for a whole one.
  if (!xml.trimEnd().endsWith(`</${root}>`)) return {};
  try {
    return fields(fields(parser.parse(xml))[root]);
  } catch {
    return {};
  }
}
