import * as z from 'zod';
import { Formula } from '../../mapping/formulas/formula.ts';
import { checkMapping, mappingSettings } from '../../mapping/schema.ts';
import type { Fields } from '../../model/values.ts';
import { accepting, word } from '../../settings/fields.ts';
import type { SettingsOf } from '../collector.ts';
import { replicaSettings } from './replicas.ts';
import { checkRequest, requestSettings } from './request.ts';

const AS_A_LIST =
  'must be a list of the program and its arguments, as in [./list-gpus, --json]. It runs with no shell.';

/** YAML makes a number or a flag of an argument such as 8 or true. */
const argument = z
  .union([z.string(), z.number(), z.boolean()], 'must be text. Put it in quotes.')
  .transform(String)
  .refine((text) => !text.includes('\0'), 'must have no NUL character.');

/** A program with no arguments may stand alone. */
const command = accepting(
  z.preprocess(
    (value) => (typeof value === 'string' && !/\s/.test(value) ? [value] : value),
    z.array(argument, AS_A_LIST).refine(([program]) => program, AS_A_LIST),
  ),
  (made) => ({ anyOf: [made, { type: 'string', pattern: '^\\S+$' }] }),
);

export const customSettings = {
  ...requestSettings,
  file: word.optional().describe('A file to read in place of an API, relative to the settings file.'),
  command: command
    .optional()
    .describe(
      "A program to run in place of an API, with its arguments. It runs with no shell, in the settings' folder.",
    ),
  ...mappingSettings,
  ...replicaSettings,
};

export type CustomSettings = SettingsOf<typeof customSettings>;

const PLACES = ['base_url', 'file', 'command'];
const KEY_SETTINGS = ['api_key_env', 'api_key_file'];
const KEY_HEADER_SETTINGS = ['auth_header', 'auth_scheme', 'auth_user'];
const HTTP_SETTINGS = ['path', 'method', 'body', 'headers', 'paging', 'ca_file', 'client_cert_file', 'client_key_file'];

/** A setting that would be ignored is refused, as its user expects something of it. */
export function checkSettings(settings: CustomSettings & Fields, context: z.RefinementCtx): void {
  const given = (names: string[]) => names.filter((name) => settings[name] !== undefined);
  function refuse(names: string[], message: string): void {
    for (const name of given(names)) context.addIssue({ code: 'custom', path: [name], message });
  }

  const places = given(PLACES);
  if (places.length === 0) context.addIssue('needs something to read. Give it base_url, file or command.');
  else if (places.length > 1) context.addIssue(`has ${places.join(' and ')}. Keep one.`);
  else if (!settings.base_url)
    refuse([...HTTP_SETTINGS, ...KEY_HEADER_SETTINGS], 'is used only with base_url. Remove it.');
  else if (given(KEY_SETTINGS).length === 0) {
    refuse(KEY_HEADER_SETTINGS, 'does nothing without a key. Name one with api_key_env or api_key_file.');
  }
  if (settings.file) refuse(KEY_SETTINGS, 'is not used with file. Remove it.');

  if (settings.format && settings.format !== 'json')
    refuse(['paging', 'complete'], `needs JSON answers, but format is ${settings.format}.`);
  if (settings.kind === 'offers')
    refuse(Object.keys(replicaSettings), 'is only for replicas. Remove it, or write "kind: replicas".');
  if (settings.map?.replicas_wanted ?? settings.set?.replicas_wanted)
    refuse(['replicas_wanted'], 'is also in map or set. Keep one.');
  if (settings.autoscaled)
    refuse(['replicas_wanted'], 'gives the cluster a fixed size, but it is autoscaled. Keep one.');
  checkSyntax(settings, context);
  checkRequest(settings, context);
  checkMapping(settings, context);
}

/** A field may be called "Price ($/h)" or "In stock?", which are no expressions. But no field's name has one of these. */
const MARKS_OF_EXPRESSION = [/[=<>|{}]|&&/, /\$\w+\(/, /\s[-+*/&?]\s*([-+*/\d'"]|$)/, /\([^)]*$|\[[^\]]*$/];

function checkSyntax({ items, where, complete, map, paging }: CustomSettings, context: z.RefinementCtx): void {
  function check(texts: Record<string, string | undefined>, within: string[]): void {
    for (const [name, text = ''] of Object.entries(texts)) {
      const mistake = MARKS_OF_EXPRESSION.some((mark) => mark.test(text)) && new Formula(name, text).syntaxError;
      const message = `is not valid JSONata. ${mistake} If it is the name of a field, put it in backticks.`;
      if (mistake) context.addIssue({ code: 'custom', path: [...within, name], message });
    }
  }
  check({ items, where, complete }, []);
  check(map ?? {}, ['map']);
  const { parameter, ...pagingFormulas } = paging ?? {};
  check(pagingFormulas, ['paging']);
}
