import { counted } from '../model/format.ts';
import { type Offer, SOLD_OUT } from '../model/offer.ts';
import { amount, positive, text } from '../model/values.ts';
import type { Cells } from './cells.ts';

const CURRENCY_SIGNS = new Map(Object.entries({ '€': 'EUR', '£': 'GBP' }));
const PRICE_COLUMNS = ['price_per_hour', 'price_per_gpu_hour'];
/** Either price may have been rounded to cents. */
const ROUNDING = 0.005;

type RowPrice = Pick<Offer, 'price_per_hour' | 'currency'>;

/** Returns the function that reads what a row says of its price, in whichever of the columns it says it. */
export function priceReader(cells: Cells): (row: number, gpuCount: number, stock: string) => RowPrice {
  const column = cells.requireOneOf(...PRICE_COLUMNS);
  const [wholeOf, perGpuOf] = [cells.amount('price_per_hour'), cells.amount('price_per_gpu_hour')];
  const filled = PRICE_COLUMNS.map((name) => cells.isFilled(name));
  const currencyOf = currencyReader(cells);

  return (row, gpuCount, stock) => {
    const [whole, perGpu] = [wholeOf(row), perGpuOf(row)];
    if (whole && perGpu && !agree(whole, perGpu, gpuCount)) {
      const product = `${amount(perGpu * gpuCount)} for ${gpuCount < 1 ? `${gpuCount} of a GPU` : counted(gpuCount, 'GPU')}`;
      cells.fail(
        column,
        `it is ${whole}, but a price_per_gpu_hour of ${perGpu} makes ${product}. Correct one of them.`,
      );
    }
    const price = whole || (perGpu ?? 0) * gpuCount;
    if (!price && stock !== SOLD_OUT && gpuCount > 0 && !filled.some((isFilled) => isFilled(row)))
      cells.fail(column, 'it is empty. Write 0 or n/a for a price that is not known.');
    return { price_per_hour: positive(price), currency: currencyOf(row) };
  };
}

function agree(whole: number, perGpu: number, gpuCount: number): boolean {
  const fits = (count: number) => Math.abs(whole - perGpu * count) < ROUNDING * (count + 1);
  // The ledger counts a slice as one GPU, so a file may give its price per GPU either way.
  return gpuCount === 0 || fits(gpuCount) || fits(Math.ceil(gpuCount));
}

function currencyReader(cells: Cells): (row: number) => string {
  const signIn = (name: string) =>
    cells.parsed(name, (cell) => CURRENCY_SIGNS.get(/[€£]/.exec(cell)?.[0] ?? '') ?? null);
  const [wholeSignOf, perGpuSignOf] = [signIn('price_per_hour'), signIn('price_per_gpu_hour')];
  const named = cells.parsed('currency', (cell) =>
    cell === '$' ? 'USD' : (CURRENCY_SIGNS.get(cell) ?? text(cell)?.toUpperCase()),
  );
  return (row) => {
    const [wholeSign, perGpuSign] = [wholeSignOf(row), perGpuSignOf(row)];
    const currency = named(row) ?? wholeSign ?? perGpuSign ?? 'USD';
    if (wholeSign && wholeSign !== currency) cells.fail('price_per_hour', `its sign is not that of ${currency}.`);
    if (perGpuSign && perGpuSign !== currency) cells.fail('price_per_gpu_hour', `its sign is not that of ${currency}.`);
    return currency;
  };
}
