/** Decides which of a source's settings go into a case, and finds the secrets that its answers might repeat. */
import type { Collector } from '../../collectors/collector.ts';
import { isSecretParameter, SHORTEST_GUESS } from '../../http/secret-names.ts';
import { type Fields, fields } from '../../model/values.ts';
import type { Variables } from '../../settings/environment.ts';
import type { Exchange } from './recording.ts';
import type { Redactor } from './redactor.ts';

/** Of the settings that every source has, only these can change what it makes of its answers. */
const COMMON = ['interval', 'stale_after'];
/** These say how to reach the source, which in a case is a server of the test's, or name another source. */
const LEFT_OUT = /^(file|command|headers|profile|describes)$|_(env|file)$/;
/** Any other header in the settings may well be a key, whatever its name. */
const PLAIN_HEADER = /^(accept|content-|user-agent)|version|region/i;

/** A file or a command is asked for under a path, so the case can serve what it gave over HTTP. */
export function caseSettings(written: Fields, collector: Collector, redactor: Redactor, exchanges: Exchange[]): Fields {
  const isKept = (name: string) =>
    COMMON.includes(name) ||
    (name in collector.settings && !collector.access?.settings.includes(name) && !LEFT_OUT.test(name));
  const kept = Object.fromEntries(Object.entries(written).filter(([name]) => isKept(name)));
  if (written.file || written.command) kept.path = exchanges[0]?.path ?? '/';
  return fields(redactor.value(JSON.parse(redactor.withoutOwnSecrets(JSON.stringify(kept)))));
}

/** Returns the values that stand under a secret's name in the environment, in a request, or among a command's arguments. */
export function namedSecrets(written: Fields, variables: Variables, exchanges: Exchange[]): string[] {
  const words = [written.command ?? []].flat().flatMap((word) => String(word).split(/[=:]\s*/));
  const pairs = [
    ...Object.entries(variables).filter(([name]) => !/^PWD$|_FILE$/.test(name)),
    ...exchanges.flatMap(({ request }) => Object.entries(request.headers)),
    ...new URLSearchParams(String(written.path).split('?')[1]),
    ...Object.entries(fields(written.body)),
    ...words.map((word, index) => [word, words[index + 1]]),
  ];
  const named = pairs.filter(([name]) => isSecretParameter(String(name)));
  const ownHeaders = Object.entries(fields(written.headers)).filter(([name]) => !PLAIN_HEADER.test(name));
  return [...named, ...ownHeaders]
    .flatMap(([, value]) => (typeof value === 'string' ? value.replace(/^\w+ /, '') : []))
    .filter(({ length }) => length >= SHORTEST_GUESS);
}
