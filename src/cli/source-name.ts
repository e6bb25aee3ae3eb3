import { InvalidArgumentError } from '@commander-js/extra-typings';
import { NAME } from '../settings/fields.ts';

/** Checks an argument that gives a source its name. */
export function sourceName(name: string): string {
  if (NAME.test(name)) return name;
  throw new InvalidArgumentError('Use up to 64 letters, digits, "_", "." and "-".');
}
