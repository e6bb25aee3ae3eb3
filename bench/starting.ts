/** How long a user waits for a whole command, from the start of its process to its end. */
import { execute } from '../src/database/private/programs.ts';
import { HOUR_MS } from '../src/model/duration.ts';
import { range } from '../test/support/ticks.ts';
import { atLeast, atMost, compare, ms, report } from './measure.ts';
import { userOf } from './processes.ts';
import { releasedUser } from './release.ts';

const GPUS = ['H100 SXM', 'H100 PCIe', 'A100 80GB', 'L40S', 'H200', 'B200'];
const SNAPSHOTS = 430;
const OFFERS = 61;

/** The file has 26,000 rows, 90 minutes apart and up to now. A tenth of the prices change each time. */
function offersFile() {
  const rows = range(0, SNAPSHOTS).flatMap((snapshot) => {
    const time = new Date(Date.now() - (SNAPSHOTS - snapshot) * 1.5 * HOUR_MS).toJSON();
    return range(0, OFFERS).map((offer) => {
      const price = 2 + ((offer + Math.floor((snapshot + offer) / 10)) % 23) / 10;
      return `${time},p${offer % 7},${GPUS[offer % GPUS.length]},r${offer},${price}`;
    });
  });
  return ['time,provider,gpu,region,price_per_hour', ...rows].join('\n');
}

export async function starting(context) {
  const current = userOf(context, await context.freshLedger());
  const released = await releasedUser(context);
  const file = offersFile();
  for (const user of [current, released])
    await user.succeed('import', 'offers', user.write('offers.csv', file), '--source', 'file');

  const bareNode = () => execute(process.execPath, ['--eval', '0'], { env: current.env });
  const [helpMs, bareMs] = await compare([() => current.succeed('--help'), bareNode], 21);
  report('`--help`, times as long as a bare `node`', `${ms(helpMs)} against ${ms(bareMs)}`, helpMs / bareMs, atMost(2));

  const prices = (user) => async () => {
    const { stdout } = await user.succeed('prices', 'h100');
    if (!stdout.includes('H100 80GB SXM')) throw new Error(`prices found no offer: ${stdout}`);
  };
  const [nowMs, beforeMs] = await compare([prices(current), prices(released)], 15);
  const detail = `${ms(nowMs)} against ${ms(beforeMs)}`;
  report('`prices h100` on 26,000 rows, times faster than 0.2.0', detail, beforeMs / nowMs, atLeast(2.5));
}
