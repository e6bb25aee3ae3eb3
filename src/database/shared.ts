import { type Database, isUnavailable } from './connect.ts';

interface Caller<Question, Answer> {
  question: Question;
  resolve(answer: Answer): void;
  reject(error: unknown): void;
}

/**
 * Makes one query serve all who ask on one pool in the same turn of the event loop. `query` takes their questions, and
 * returns a function that picks out the answer to each. It begins after the last of them was asked and nothing is
 * kept, so an answer is never older than its question.
 */
export function shared<Question, Answer>(
  query: (db: Database, questions: Question[]) => Promise<(question: Question, index: number) => Answer>,
): (db: Database, question: Question) => Promise<Answer> {
  const waiting = new Map<Database, Caller<Question, Answer>[]>();

  async function serve(db: Database, callers: Caller<Question, Answer>[]): Promise<void> {
    try {
      const questions = callers.map(({ question }) => question);
      const answerTo = await query(db, questions);
      for (const [index, { question, resolve }] of callers.entries()) resolve(answerTo(question, index));
    } catch (error) {
      // One question may be at fault, and must not spoil the answers to the others.
      if (callers.length > 1 && !isUnavailable(error)) await Promise.all(callers.map((caller) => serve(db, [caller])));
      else for (const { reject } of callers) reject(error);
    }
  }

  function gather(db: Database): Caller<Question, Answer>[] {
    const callers: Caller<Question, Answer>[] = [];
    waiting.set(db, callers);
    setImmediate(() => {
      waiting.delete(db);
      void serve(db, callers);
    });
    return callers;
  }

  return (db, question) =>
    new Promise((resolve, reject) => (waiting.get(db) ?? gather(db)).push({ question, resolve, reject }));
}
