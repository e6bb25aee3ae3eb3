/** Writes docs/reference/settings.md. */
import { settingsJsonSchema } from '../../src/app/settings.ts';
import { mappingSchema } from '../../src/mapping/schema.ts';
import { BUILT_IN_STATUSES } from '../../src/model/statuses.ts';
import { FILTERS, filtersSchema } from '../../src/settings/filters.ts';
import { VARIABLES } from '../../src/settings/variables.ts';
import { code, generatedPage, kindsOf, mainForm, sentence, settingsOf, settingsTable, table } from './markdown.ts';

/** The page of the source types has their other settings. Those for a key or for OAuth apply where the type has one. */
const SOURCE_SETTINGS =
  /^(base_url|interval|stale_after|timeout|requests_per_second|ca_file|(api_key|auth|client)_\w+)$/;

const isFilter = (setting) => FILTERS.some(({ name }) => name === setting.name);

/** Returns the one of these settings whose meaning the most of them share. */
function mostUsual(settings) {
  const countOf = (setting) => settings.filter(({ meaning }) => meaning === setting.meaning).length;
  return settings.toSorted((a, b) => countOf(b) - countOf(a))[0];
}

/** Gives one row for a setting that many kinds have. Where their defaults differ, the row has `varying` instead. */
function sharedSetting(name, kinds, varying) {
  const settings = Object.values(kinds)
    .flatMap((kind) => settingsOf(kind))
    .filter((setting) => setting.name === name);
  const usual = mostUsual(settings);
  const alike = settings.filter(({ meaning }) => meaning === usual.meaning);
  return alike.every((setting) => setting.default === usual.default) ? usual : { ...usual, default: varying };
}

/** Names the filters, which have one table for the whole page, and lists the other settings. */
function ownSettings(settings) {
  const filters = settings.filter(isFilter).map(({ name }) => name);
  return [
    settingsTable(settings.filter((setting) => !isFilter(setting))),
    filters.length > 0 && `[Filters](#filters): ${code(filters)}.`,
  ];
}

/** Lists the settings that all the kinds have once, and then each kind with what it adds or changes. */
function kindSections(section, key) {
  const kinds = kindsOf(section);
  const schemas = Object.values(kinds);
  const shared = settingsOf(schemas[0])
    .filter((setting) => setting.name !== key && !isFilter(setting))
    .filter(({ name }) => schemas.every((schema) => name in schema.properties))
    .map(({ name }) => sharedSetting(name, kinds, 'by kind'));
  const isShared = (setting) => shared.some((each) => JSON.stringify(each) === JSON.stringify(setting));
  const links = Object.keys(kinds).map((name) => `[\`${name}\`](#${name})`);
  return [
    settingsTable([{ name: key, default: 'required', meaning: `One of ${links.join(', ')}.` }, ...shared]),
    Object.entries(kinds).map(([name, schema]) => [
      `### \`${name}\``,
      schema.description ?? schema.properties[key].description,
      ownSettings(settingsOf(schema).filter((setting) => setting.name !== key && !isShared(setting))),
    ]),
  ];
}

function sourceSettings(section) {
  const kinds = kindsOf(section);
  const names = new Set(Object.values(kinds).flatMap((kind) => Object.keys(kind.properties)));
  const shared = [...names]
    .filter((name) => SOURCE_SETTINGS.test(name))
    .map((name) => sharedSetting(name, kinds, "the type's own"));
  const type = {
    name: 'type',
    default: 'required',
    meaning: 'One of [the source types](sources.md), which add settings of their own.',
  };
  return settingsTable([type, ...shared]);
}

export function settingsPage() {
  const file = settingsJsonSchema();
  const { sources, aliases, contracts, alerts, channels } = file.properties;
  const topLevel = settingsOf(file).filter(({ name }) => !name.includes('.'));
  const statuses = Object.entries(BUILT_IN_STATUSES).map(([meaning, words]) => [code([meaning]), words.join(', ')]);
  const variables = Object.entries(VARIABLES).map(([name, variable]) => [
    code([name]),
    variable.default ?? '',
    sentence(variable.help),
  ]);
  return generatedPage(
    'Every setting',
    'the schemas of the settings',
    'These are the keys of `gpuledger.yaml`, followed by [the environment variables](#variables). [Settings](../settings.md) says how to write and reload the file.',
    settingsTable(topLevel),
    ['## `sources`', sourceSettings(sources)],
    ['### Status words', "A replica's status has these meanings, in any letter case. `statuses` adds words."],
    table(['Meaning', 'Words'], statuses),
    ['## `aliases`', 'See [your own aliases](../names.md#your-own-aliases).', settingsTable(settingsOf(aliases))],
    ['## `contracts`', 'See [spend](../spend.md) and [claims](../claims.md).'],
    ownSettings(settingsOf(mainForm(contracts).additionalProperties)),
    ['## `alerts`', 'See [alerts](../alerts.md).', kindSections(alerts, 'when')],
    ['## `channels`', 'See [channels](../channels.md).', kindSections(channels, 'type')],
    ['## Filters', settingsTable(settingsOf(filtersSchema))],
    ['## Mappings', 'See [mappings](../mappings.md).', settingsTable(settingsOf(mappingSchema))],
    ['## Variables', 'See [where they are read from](../settings.md#variables).'],
    table(['Variable', 'Default', 'Meaning'], variables),
  );
}
