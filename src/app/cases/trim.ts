/**
 * Cuts answers down to the fields that a collector reads. A field that it asks for by name stays. Any other goes, unless a
 * replay without it ends otherwise. That also covers code that walks over whole objects, or parses the text by itself.
 */
import { addToGroup } from '../../model/groups.ts';
import type { Reads } from './reads.ts';
import { nameOfPair } from './redactor.ts';

/** One place in one answer. */
interface Slot {
  holder: object;
  name: string;
  value: unknown;
  /** The slots that have one path, such as that of a label of every node, stay or go together. */
  path: string;
}

type Field = Slot[];

export interface Trimmed {
  /** This is changed in place. What is taken out becomes undefined. */
  value: unknown;
  /** Answers that have the same shape, such as the pages of a list, have the same path. */
  path: string;
}

const isContainer = (value: unknown): value is object => typeof value === 'object' && value !== null;

/** `replay` describes what the collector makes of the answers as they are at that moment. */
export async function trim(answers: Trimmed[], reads: Reads, replay: () => Promise<string>): Promise<void> {
  let expected = await replay();

  /** Puts other values into the slots, and leaves them there if that makes no difference. */
  async function tryReplacing(slots: Slot[], replacement: (value: unknown) => unknown): Promise<boolean> {
    for (const { holder, name, value } of slots) Reflect.set(holder, name, replacement(value));
    if ((await replay()) === expected) return true;
    for (const { holder, name, value } of slots) Reflect.set(holder, name, value);
    return false;
  }

  /** Most fields are not needed, so they are tried all at once, and then by halves. */
  async function drop(fields: Field[]): Promise<void> {
    if (fields.length === 0 || (await tryReplacing(fields.flat(), () => undefined))) return;
    if (fields.length === 1) return shrink(fields.flat());
    const half = fields.length >> 1;
    await drop(fields.slice(0, half));
    await drop(fields.slice(half));
  }

  /** The field has to be there, but perhaps not with what is in it. */
  async function shrink(field: Field): Promise<void> {
    await drop(unreadFieldsWithin(field, reads));
    const leaves = field.filter(({ value }) => !isContainer(value));
    if (leaves.length === 0) return;
    for (const text of ['', 'hidden']) {
      if (await tryReplacing(leaves, (value) => (typeof value === 'string' ? value && text : null))) return;
    }

    // A replay that differs by itself, as with the time, would make every field look needed.
    if ((await replay()) === expected) return;
    for (const { holder, name } of leaves) Reflect.set(holder, name, undefined);
    expected = await replay();
  }

  const roots = answers.map((answer) => ({ holder: answer, name: 'value', value: answer.value, path: answer.path }));
  await drop(unreadFieldsWithin(roots, reads));
  // An answer that has no fields, such as the words of an error, stays only if the collector makes something of it.
  for (const root of roots.filter(({ value }) => value && !isContainer(value))) await tryReplacing([root], () => '');
}

/** Returns the outermost fields that were not asked for by name. */
function unreadFieldsWithin(parents: Slot[], reads: Reads): Field[] {
  const fields = new Map<string, Field>();
  function visit(holder: unknown, parentPath: string): void {
    if (!isContainer(holder)) return;
    const isList = Array.isArray(holder);
    const pair = isList ? null : nameOfPair(holder);
    for (const [name, value] of Object.entries(holder)) {
      const path = parentPath + JSON.stringify(isList ? [] : [pair, name]);
      // Code that reads a list of pairs asks for the value of each, so that too is a walk.
      const isPairsValue = pair !== null && /^value$/i.test(name);
      // A gateway may send as text what should have been an object, with all its fields.
      const isEncoded = typeof value === 'string' && /^\s*[[{]/.test(value);
      if (reads.has(holder, name) && !isPairsValue && !isEncoded) visit(value, path);
      else addToGroup(fields, path, { holder, name, value, path });
    }
  }
  for (const { value, path } of parents) visit(value, path);
  return [...fields.values()];
}
