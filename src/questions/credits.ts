/** Puts the credit of a source on the answers that its prices can be in. */
import { sql } from 'drizzle-orm';
import type { Fields } from '../model/values.ts';
import { creditsOf } from '../queries/credits.ts';
import { argumentsOf, type Scope } from '../queries/select.ts';
import type { Question } from './question.ts';

const COLUMN = 'data_credit';

/** A question shows the prices of offers if it is about offers and has a currency. It is about a window, a time or now. */
export async function creditsFor(
  question: Pick<Question, 'about' | 'flags' | 'showsIndex'>,
  scope: Scope,
): Promise<string[]> {
  const { about, flags, showsIndex } = question;
  if (showsIndex) return creditsOf(scope.db, { since: scope.window.since, until: scope.window.until });
  if (about !== 'offers' || !('currency' in flags)) return [];
  const asked = argumentsOf(scope);
  if ('since' in flags) return creditsOf(scope.db, asked);
  const at = 'at' in flags ? asked.at : sql`now()`;
  return creditsOf(scope.db, { ...asked, since: at, until: at });
}

/** CSV and a JSON list have no place for a note, so the credits are a last column. An answer with none has no such column. */
export function withCredits(credits: string[]) {
  const text = credits.join('; ');
  return {
    row: (row: Fields): Fields => (text ? { ...row, [COLUMN]: text } : row),
    columns: (columns: string[] | undefined) => (text && columns ? [...columns, COLUMN] : columns),
  };
}
