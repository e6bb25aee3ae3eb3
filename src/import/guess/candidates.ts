/** Lists what a column of a refused file could be filled from. */
import { basename } from 'node:path';
import { placesIn } from '../../mapping/items.ts';
import { fieldNamesIn, MAX_SAMPLE_ITEMS, type Sample } from '../../mapping/sample.ts';
import { type Fields, fields, isFields, printable } from '../../model/values.ts';

/** A field, or something else that an expression can read. */
export interface Candidate {
  /** What `--map` takes for it. */
  text: string;
  /** The same within an expression. */
  operand: string;
  /** The words of its name in lower case, joined by `_`. */
  words: string;
  /** Its value in each of the first items, as text. One that is missing is empty. */
  values: string[];
  /** True if it has one value for a whole file or line. */
  isShared?: boolean;
}

const MAX_DEPTH = 3;
const MAX_LISTS = 5;
const MAX_FIELDS = 200;
const DATE_IN_NAME = /\d{4}-?\d\d-?\d\d([T_-]?\d\d[:_-]?\d\d([:_-]?\d\d)?)?Z?/;

const quoted = (name: string) => (/^(?!(and|or|in|true|false|null)$)[A-Za-z_]\w*$/.test(name) ? name : `\`${name}\``);

const wordsOf = (name: string) =>
  name
    .replace(/GPU/g, '_Gpu')
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .replace(/[^a-z\d$€£]+/g, '_')
    .replace(/^_|_$/g, '');

const textOf = (value: unknown) => (value === undefined || typeof value === 'object' ? '' : String(value).trim());

interface List {
  path: string[];
  items: Fields[];
}

/** Returns the longest lists of objects in an answer. An object whose values are all alike counts as a list. */
export function findLists(answer: unknown): { text: string; items: Fields[] }[] {
  return listsIn([answer].flat().filter(isFields), [])
    .sort((a, b) => b.items.length - a.items.length)
    .slice(0, MAX_LISTS)
    .map(({ path, items }) => ({ text: path.join('.'), items: items.slice(0, MAX_SAMPLE_ITEMS) }));
}

function listsIn(holders: Fields[], path: string[]): List[] {
  if (path.length > MAX_DEPTH) return [];
  const values = holders.flatMap((holder) => Object.values(holder));
  const children = values.flat().filter(isFields);
  const shapes = new Set(children.map((child) => Object.keys(child)[0]));
  const isKeyed = children.length > 1 && shapes.size === 1 && values.every((value) => typeof value === 'object');
  if (isKeyed && fieldNamesIn(holders).length > 1)
    return [{ path: [...path, '*'], items: children }, ...listsIn(children, [...path, '*'])];

  return fieldNamesIn(holders)
    .slice(0, MAX_FIELDS)
    .flatMap((name) => {
      const items = holders.flatMap((holder) => holder[name]).filter(isFields);
      const isList = items.length > 0 && holders.some((holder) => Array.isArray(holder[name]));
      const longer = [...path, quoted(name)];
      return [...(isList ? [{ path: longer, items }] : []), ...listsIn(items, longer)];
    });
}

/** The items' own fields come first. `hasItemsKey` is true if the items lie within the answer. */
export function candidatesIn({ items, answer, path = '' }: Sample, hasItemsKey: boolean): Candidate[] {
  const candidates = fieldsOf(items, []);
  if (hasItemsKey) {
    const places = placesIn(answer);
    const parents = items.map((item) => fields(places.get(item)?.parent));
    const keys = items.map((item) => places.get(item)?.key ?? '');
    if (!parents.includes(fields(answer))) candidates.push(...fieldsOf(parents, ['$parent'], 2));
    if (new Set(keys.filter(Boolean)).size > 1)
      candidates.push({ text: '$key', operand: '$key', words: 'name', values: keys });
    candidates.push(...fieldsOf([fields(answer)], ['$answer'], 2).map((each) => ({ ...each, isShared: true })));
  }

  const variable = DATE_IN_NAME.test(basename(path)) ? '$file' : '$path';
  const [date] = DATE_IN_NAME.exec(variable === '$file' ? basename(path) : path) ?? [];
  const dateText = `$match(${variable}, /${DATE_IN_NAME.source}/)[0].match`;
  if (date) candidates.push({ text: dateText, operand: dateText, words: 'file', values: [date], isShared: true });
  return candidates;
}

function fieldsOf(holders: Fields[], path: string[], depthLeft = MAX_DEPTH): Candidate[] {
  if (depthLeft === 0) return [];
  // A name is shown to be pasted, so one that a terminal would not show as it is cannot be offered.
  const names = fieldNamesIn(holders).filter((name) => name === printable(name) && !name.includes('`'));
  return names.slice(0, MAX_FIELDS).flatMap((name) => {
    const values = holders.map((holder) => holder[name]);
    const longer = [...path, quoted(name)];
    if (values.some(isFields)) return fieldsOf(values.map(fields), longer, depthLeft - 1);
    const operand = longer.join('.');
    const words = wordsOf(longer.filter((step) => !step.startsWith('$')).join('_'));
    return { text: path.length === 0 ? name : operand, operand, words, values: values.map(textOf) };
  });
}
