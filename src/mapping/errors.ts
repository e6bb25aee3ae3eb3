import { UserError } from '../model/errors.ts';
import type { Fields } from '../model/values.ts';

/** The input, or the work that an expression does on it, is over a limit. */
export class LimitError extends UserError {}

/** What an input holds. It is shown to a user whose mapping does not fit that input. */
export interface Sample {
  /** One item, with the fields of some later ones added to it. */
  item: Fields;
  /** The JSON answer or line that holds the item. */
  answer?: unknown;
  /** True for a CSV file whose first line seems to be a row, so that `item` has no real names. */
  lacksHeader?: boolean;
}

/** The fields of an input are not those that the mapping needs. */
export class FieldsError extends UserError {
  readonly sample: Sample;

  constructor(message: string, sample: Sample) {
    super(message);
    this.sample = sample;
  }
}
