/** Writes a first settings file: every public price list, and each source whose key is at hand. */
import { writeFileSync } from 'node:fs';
import type { Collector } from '../collectors/collector.ts';
import * as COLLECTORS from '../collectors/registry.ts';
import { sourceSchema } from '../collectors/source.ts';
import { codeOf, UsageError, UserError } from '../model/errors.ts';
import { readSecret, type Variables } from '../settings/environment.ts';
import { DEFAULT_PATH, findSettingsFile } from '../settings/file.ts';
import { packagePath } from '../settings/release.ts';
import { VARIABLE_ENDINGS, variableOf } from './sources.ts';

interface Entry {
  type: string;
  collector: Collector;
  isOn: boolean;
  /** What it needs, or why it is off. */
  remark: string;
}

function entryOf(type: string, collector: Collector, variables: Variables): Entry {
  const { auth } = collector;
  const secrets = VARIABLE_ENDINGS[auth.kind].map((ending) => variableOf(type, ending));
  const isKeyOptional = auth.kind === 'key' && auth.isOptional;
  const needed = isKeyOptional ? secrets.filter((name) => readSecret(variables, name)) : secrets;
  const off = (remark: string) => ({ type, collector, isOn: false, remark });
  if (!sourceSchema(collector).safeParse({ type }).success)
    return off(`It needs more settings: see docs/reference/sources.md#${type}.`);
  if (collector.optIn) return off(collector.optIn);
  if (!needed.every((name) => readSecret(variables, name))) return off(`It needs ${needed.join(' and ')}.`);
  const remark = needed.length > 0 ? `It uses ${needed.join(' and ')}.` : 'It needs no key.';
  return { type, collector, isOn: true, remark };
}

const linesOf = (entries: Entry[]): string =>
  entries
    .map(
      ({ type, collector, isOn, remark }) =>
        `  # ${collector.title}. ${remark}\n  ${isOn ? '' : '# '}${type}: { type: ${type} }\n`,
    )
    .join('');

const fileText = (entries: Entry[]) => `# yaml-language-server: $schema=${packagePath('gpuledger.schema.json')}
# What gpuledger records. Check a change with "gpuledger check", and apply it with SIGHUP or a restart.
# Keys stay out of this file. Put them in the environment or in .env.
# docs/reference/sources.md has each source's settings, such as the one that adds OpenRelay's prices to its clusters.

# Offers are ranked in this currency, at the rates of the source ecb.
currency: USD

sources:
${linesOf(entries.filter(({ isOn }) => isOn))}
  # These are off. To switch one on, give it what it needs and remove the # before its name.

${linesOf(entries.filter(({ isOn }) => !isOn))}
# Alerts go to the log, and to the channels that they name (docs/alerts.md).
# channels:
#   team: { type: slack, url_env: SLACK_WEBHOOK_URL }
# alerts:
#   cheap-h100: { when: price_below, gpus: [H100], price_per_gpu_hour: 2.00, notify: [team] }
#   not-recording: { when: feed_stale, notify: [team] }
`;

/** Returns the sentences that tell the user whom gpuledger will ask. */
export function writeFirstSettings(chosenPath: string | undefined, variables: Variables): string[] {
  const path = findSettingsFile(chosenPath, variables) ?? DEFAULT_PATH;
  const entries = Object.entries(COLLECTORS).map(([type, collector]) => entryOf(type, collector, variables));
  try {
    writeFileSync(path, fileText(entries), { flag: 'wx' });
  } catch (error) {
    if (codeOf(error) === 'EEXIST') throw new UsageError(`${path} is there already, and was left as it is.`);
    throw new UserError(`Cannot write ${path} (${codeOf(error)}).`);
  }
  const asked = entries
    .filter(({ isOn }) => isOn)
    .map(({ collector: { title, defaults } }) => `  ${title}, at ${defaults.baseUrl}, every ${defaults.interval}`);
  return [
    `Wrote ${path}. With it, gpuledger will ask:`,
    ...asked,
    "Check each one's terms before you republish its data.",
  ];
}
