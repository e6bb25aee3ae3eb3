/** Compares two engines' answers to one question. A time is only worth comparing if the answers are the same. */

const KEY_COLUMNS = ['time', 'gpu', 'market', 'currency', 'provider', 'source'];

/** gpuledger rounds money to six places, and sums that are taken in another order may round the other way. */
const isClose = (a, b) => Math.abs(a - b) <= 1.1e-6 + 1e-9 * Math.abs(a);

function isSame(a, b) {
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((each, at) => isSame(each, b[at]));
  if (a instanceof Date && b instanceof Date) return +a === +b;
  return typeof a === 'number' && typeof b === 'number' ? isClose(a, b) : a === b;
}

const keyOf = (row) => JSON.stringify(KEY_COLUMNS.map((name) => (row[name] instanceof Date ? +row[name] : row[name])));

/**
 * Returns a line for each row that differs. The columns of `theirs` are compared, but for those that `mayDiffer` names
 * for a row of ours. `mayLack` says which rows of ours they need not have.
 */
function differences(ours, theirs, { mayDiffer = () => [], mayLack = () => false } = {}) {
  if (theirs.length === 0) return ['The other answer is empty.'];
  const unmatched = new Map(theirs.map((row) => [keyOf(row), row]));
  const found = [];
  for (const row of ours) {
    const key = keyOf(row);
    const other = unmatched.get(key);
    unmatched.delete(key);
    if (!other) {
      if (!mayLack(row)) found.push(`${key} is not in the other answer.`);
      continue;
    }
    const excused = [...KEY_COLUMNS, ...mayDiffer(row)];
    const name = Object.keys(other).find((each) => !excused.includes(each) && !isSame(row[each], other[each]));
    if (name) found.push(`${key} has ${name} ${row[name]}, against ${other[name]}.`);
  }
  return [...found, ...[...unmatched.keys()].map((key) => `${key} is only in the other answer.`)];
}

/** Gathers the differences of several questions, and shows the first few of each. */
export class Tally {
  rows = 0;
  differing = 0;

  add(question, ours, theirs, allowances) {
    const found = differences(ours, theirs, allowances);
    for (const line of found.slice(0, 3)) console.error(`${question}: ${line}`);
    this.rows += ours.length;
    this.differing += found.length;
  }
}
