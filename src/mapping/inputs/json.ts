/** Reads JSON and JSON Lines, within limits of size and nesting. */
import { UserError } from '../../model/errors.ts';
import { decimal } from '../../model/format.ts';
import { LimitError } from '../errors.ts';
import { MAX_JSON_CONTAINERS, MAX_JSON_DEPTH, MAX_JSON_LENGTH } from '../limits.ts';

const ADVICE = 'Split it into several files, or write it as JSON Lines.';

/** `subject` begins the sentence of an error, as `Line 3` does. */
function checkLength(length: number, subject: string): void {
  if (length > MAX_JSON_LENGTH)
    throw new LimitError(`${subject} is over ${MAX_JSON_LENGTH / 2 ** 20} MB of JSON. ${ADVICE}`);
}

/** Parsed, an object takes far more memory than its text, so this is checked first. */
function checkShape(text: string, subject: string): void {
  let depth = 0;
  let containerCount = 0;
  let isInText = false;
  for (let index = 0; index < text.length; index++) {
    const character = text[index];
    if (character === '"') isInText = !isInText;
    else if (character === '\\') index++;
    else if (isInText) continue;
    else if (character === '}' || character === ']') depth--;
    else if (character === '{' || character === '[') {
      if (++depth > MAX_JSON_DEPTH)
        throw new LimitError(`${subject} is nested more than ${MAX_JSON_DEPTH} levels deep.`);
      if (++containerCount > MAX_JSON_CONTAINERS)
        throw new LimitError(`${subject} has over ${decimal(MAX_JSON_CONTAINERS, 0)} objects and lists. ${ADVICE}`);
    }
  }
}

function parseJson(text: string, subject: string): unknown {
  checkShape(text, subject);
  try {
    return JSON.parse(text);
  } catch (error) {
    // The parser's own message can quote the text, which may hold secrets.
    const [position = ''] = / at position \d+/.exec(String(error)) ?? [];
    throw new UserError(`${subject} is not valid JSON${position}.`);
  }
}

export async function readJson(chunks: AsyncIterable<string>): Promise<unknown> {
  let text = '';
  for await (const chunk of chunks) {
    text += chunk;
    checkLength(text.length, 'It');
  }
  return parseJson(text, 'It');
}

/** Yields the lines that are not blank, a chunk's worth at a time. */
export async function* readJsonLines(
  chunks: AsyncIterable<string>,
): AsyncIterable<{ line: number; answer: unknown }[]> {
  let lineCount = 0;
  const parseLines = (texts: string[]) =>
    texts.flatMap((text) => {
      const line = ++lineCount;
      // Files that were joined each bring their byte-order mark, which `trim` removes.
      const json = text.trim();
      return json ? { line, answer: parseJson(json, `Line ${line}`) } : [];
    });

  let unfinished = '';
  for await (const chunk of chunks) {
    const texts = chunk.split('\n');
    texts[0] = unfinished + texts[0];
    checkLength(texts[0].length, `Line ${lineCount + 1}`);
    unfinished = texts.pop() ?? '';
    yield parseLines(texts);
  }
  yield parseLines([unfinished]);
}
