import { counted } from '../../model/format.ts';
import type { Offer, Terms } from '../../model/offer.ts';
import { amount, positive } from '../../model/values.ts';
import type { Cells } from '../cells/cells.ts';
import { CellError } from '../cells/column.ts';
import { currencies, withoutPeriod } from '../cells/currencies.ts';
import { MONEY, PRICES } from '../columns.ts';

/** Either price may have been rounded to cents. */
const ROUNDING = 0.005;

type RowPrice = Pick<Offer, 'price_per_hour' | 'currency'> & Pick<Terms, 'extras_per_hour'>;

/** Returns the function that reads what a row says of its price, in whichever of the columns it says it. */
export function priceReader(cells: Cells): (row: number, gpuCount: number | null, needsPrice: boolean) => RowPrice {
  const column = cells.firstOf(...PRICES);
  const moneyIn = (name: string) =>
    cells.amount(name, (cell) => currencies().splitPrice(withoutPeriod(cell, name)).number);
  const wholeOf = moneyIn('price_per_hour');
  const perGpuOf = moneyIn('price_per_gpu_hour');
  const extrasOf = moneyIn('extras_per_hour');
  const filled = PRICES.map((name) => cells.isFilled(name));
  const currencyOf = currencyReader(cells);

  return (row, gpuCount, needsPrice) => {
    const whole = wholeOf(row);
    const perGpu = perGpuOf(row);
    if (perGpu && !whole && gpuCount === null) {
      cells.fail(
        'gpu_count',
        'it is empty, so the price_per_gpu_hour gives no price. Fill it in, or give price_per_hour.',
      );
    }
    if (whole && perGpu && gpuCount !== null && !agree(whole, perGpu, gpuCount)) {
      const product = `${amount(perGpu * gpuCount)} for ${gpuCount < 1 ? `${gpuCount} of a GPU` : counted(gpuCount, 'GPU')}`;
      cells.fail(
        column,
        `it is ${whole}, but a price_per_gpu_hour of ${perGpu} makes ${product}. Correct one of them.`,
      );
    }
    const price = whole || (perGpu ?? 0) * (gpuCount ?? 0);
    if (!price && needsPrice && !filled.some((isFilled) => isFilled(row)))
      cells.fail(column, 'it is empty. Write 0 or n/a for a price that is not known.');
    return { price_per_hour: positive(price), extras_per_hour: extrasOf(row), currency: currencyOf(row) };
  };
}

function agree(whole: number, perGpu: number, gpuCount: number): boolean {
  const fits = (count: number) => Math.abs(whole - perGpu * count) < ROUNDING * (count + 1);
  // The ledger counts a slice as one GPU, so a file may give its price per GPU either way.
  return gpuCount === 0 || fits(gpuCount) || fits(Math.ceil(gpuCount));
}

/** A sign in a price gives the currency where no column does, and must agree with the column where one does. */
function currencyReader(cells: Cells): (row: number) => string {
  const namedOf = cells.parsed('currency', (cell) => {
    const code = currencies().codeOf(cell);
    if (!code) throw new CellError('does not name one currency. Write its code, such as USD or EUR.');
    return code;
  });
  const columns = MONEY.map((name) => ({
    name,
    signsOf: cells.parsed(name, (cell) => currencies().splitPrice(withoutPeriod(cell, name)).signs),
  }));
  return (row) => {
    if (!columns.some(({ signsOf }) => signsOf(row)?.length)) return namedOf(row) ?? currencyShownBy([]);
    const signs = columns.flatMap(({ name, signsOf }) => signsOf(row)?.map((sign) => ({ name, sign })) ?? []);
    const shown = signs.map(({ sign }) => sign);
    const currency = namedOf(row) ?? currencyShownBy(shown);
    const wrong = signs.find(({ sign }) => !currencies().canStandFor(sign, currency));
    if (!wrong) return currency;
    const advice = namedOf(row) ? 'Correct one of them.' : 'Say which currency it is in a column "currency".';
    return cells.fail(wrong.name, `its sign is not that of ${currency}, but ${wrong.sign}. ${advice}`);
  };
}

/** `$2.00 CAD` is in the one currency that both its signs can stand for. */
function currencyShownBy(signs: string[]): string {
  const codes = signs.flatMap((sign) => currencies().codeOf(sign) ?? []);
  const shared = codes.find((code) => signs.every((sign) => currencies().canStandFor(sign, code)));
  return shared ?? codes[0] ?? 'USD';
}
