export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export async function timeMs(work) {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

/** The median of each, after one run to warm up. They take turns, so that a busy moment slows them alike. */
export async function compare(works, runs = 9) {
  const times = works.map(() => []);
  for (let run = 0; run <= runs; run++) {
    for (const [index, work] of works.entries()) times[index].push(await timeMs(work));
  }
  return times.map((each) => median(each.slice(1)));
}

export const round = (value) => Number(value.toPrecision(3)).toLocaleString('en-US');
export const ms = (value) => `${round(value)} ms`;

export const atMost = (limit) => ({ text: `≤ ${round(limit)}`, isMet: (value) => value <= limit });
export const atLeast = (limit) => ({ text: `≥ ${round(limit)}`, isMet: (value) => value >= limit });

/** One row of a Markdown table. A missed target fails the run. */
export function report(measure, detail, value, target) {
  const isMet = target.isMet(value);
  if (!isMet) process.exitCode = 1;
  console.log(`| ${measure} | ${detail} | ${round(value)} | ${target.text}${isMet ? '' : ' **missed**'} |`);
}
