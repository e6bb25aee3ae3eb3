/** Answers a declared question under /api/v1/tables, with the text that its command would print. */
import { setImmediate as letOthersRun } from 'node:timers/promises';
import { HTTPException } from 'hono/http-exception';
import type { Reading } from '../database/reading.ts';
import { suggestion } from '../model/spelling.ts';
import type { Fields } from '../model/values.ts';
import { QUESTIONS } from '../questions/all.generated.ts';
import { ask, chooseQuestion, inputFrom } from '../questions/ask.ts';
import { creditsFor, withCredits } from '../questions/credits.ts';
import { dataRenderer } from '../questions/formats.ts';
import type { QuestionSettings } from '../questions/question.ts';
import { refuseLongWindow } from './address.ts';
import type { ChunkedAnswer } from './send.ts';

const ROWS_PER_CHUNK = 200;

/** `file` is the question's name, perhaps with `.csv` after it. */
export async function answerTable(
  db: Reading,
  file: string,
  query: URLSearchParams,
  settings: QuestionSettings,
): Promise<ChunkedAnswer> {
  const name = file.replace(/\.csv$/, '');
  const named = QUESTIONS.find((question) => question.name === name);
  if (!named) {
    const names = QUESTIONS.map((question) => question.name);
    throw new HTTPException(404, { message: `There is no table "${name}". ${suggestion(name, names)}` });
  }

  const input = inputFrom(query, named.flags);
  const question = chooseQuestion(named, input);
  const asked = await ask(question, db, input, settings);
  refuseLongWindow(asked.window);

  const credited = withCredits(await creditsFor(question, asked));
  const format = name === file ? 'json' : 'csv';
  async function* chunks(): AsyncGenerator<Buffer, void> {
    const renderer = dataRenderer(format);
    const batch: Fields[] = [];
    let columns = credited.columns(question.columnNames);
    for await (const row of question.stream(asked)) {
      columns ??= Object.keys(row);
      if (batch.push(credited.row(row)) < ROWS_PER_CHUNK) continue;
      yield Buffer.from(renderer.next(batch.splice(0), columns));
      await letOthersRun();
    }
    yield Buffer.from(renderer.next(batch, columns ?? []) + renderer.end(columns ?? []));
  }
  const headers: ChunkedAnswer['headers'] =
    format === 'json'
      ? { 'content-type': 'application/json' }
      : { 'content-type': 'text/csv; charset=utf-8', 'content-disposition': `attachment; filename="${file}"` };
  return { headers, chunks: chunks() };
}
