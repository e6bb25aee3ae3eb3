import { UserError } from '../model/errors.ts';
import type { Sample } from './sample.ts';

/** The input, or the work that an expression does on it, is over a limit. */
export class LimitError extends UserError {}

/** The fields of an input are not those that the mapping needs. */
export class FieldsError extends UserError {
  readonly sample: Sample;

  constructor(message: string, sample: Sample) {
    super(message);
    this.sample = sample;
  }
}
