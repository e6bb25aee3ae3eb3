/** The pieces that the generated pages of the manual are made of. */
import * as z from 'zod';
import { toJsonSchema } from '../../src/settings/fields.ts';

export const code = (names) => names.map((name) => `\`${name}\``).join(', ');

export const sentence = (text) => `${text[0].toUpperCase()}${text.slice(1)}.`;

/** Joins the parts that are there, each as a paragraph. */
const paragraphs = (...parts) => parts.flat(Number.POSITIVE_INFINITY).filter(Boolean).join('\n\n');

/** The comment on the third line tells readers and tests that the page is not written by hand. */
export const generatedPage = (title, origin, ...parts) =>
  `${paragraphs(`# ${title}`, `<!-- "npm run generate" writes this page from ${origin}. -->`, parts)}\n`;

/** Keeps Markdown from taking a word such as <TYPE> for a tag. What is already in backticks stays as it is. */
const escapeTags = (text) => text.replace(/`[^`]*`|</g, (found) => (found === '<' ? '\\<' : found));

/** Returns nothing if there are no rows. */
export function table(headers, rows) {
  if (rows.length === 0) return '';
  const line = (cells) => `| ${cells.map((cell) => escapeTags(cell).replaceAll('|', '\\|')).join(' | ')} |`;
  return [line(headers), `|${'---|'.repeat(headers.length)}`, ...rows.map(line)].join('\n');
}

/** A setting that may be null, or one item in place of a list, has its own form first. */
export const mainForm = (schema) => schema.anyOf?.[0] ?? schema;

function defaultOf(setting, isRequired) {
  if (setting.default === undefined) return isRequired ? 'required' : '';
  return code([typeof setting.default === 'string' ? setting.default : JSON.stringify(setting.default)]);
}

function meaningOf(setting) {
  const description = setting.description ?? '';
  const form = mainForm(setting);
  const choices = form.enum ?? form.items?.enum ?? [];
  if (choices.every((choice) => description.includes(choice))) return description;
  return `${description} It takes ${code(choices)}.`.trim();
}

/** Lists the settings of a Zod or JSON schema. A setting within another has a name such as `sla.per`. */
export function settingsOf(schema, prefix = '') {
  const form = mainForm(schema instanceof z.ZodType ? toJsonSchema(schema) : schema);
  const { properties = {}, required = [] } = form.items ?? form;
  return Object.entries(properties).flatMap(([key, setting]) => [
    { name: prefix + key, default: defaultOf(setting, required.includes(key)), meaning: meaningOf(setting) },
    ...settingsOf(setting, `${prefix}${key}.`),
  ]);
}

/** Takes what `settingsOf` gives, so that a page can leave out the settings that it lists elsewhere. */
export const settingsTable = (settings) =>
  table(
    ['Setting', 'Default', 'Meaning'],
    settings.map((setting) => [code([setting.name]), setting.default, setting.meaning]),
  );

/** Returns the schema of each kind under its name, for a section of the settings such as `sources` or `alerts`. */
export function kindsOf(section) {
  const kinds = mainForm(section).additionalProperties.allOf;
  return Object.fromEntries(kinds.map((kind) => [Object.values(kind.if.properties)[0].const, kind.then]));
}
