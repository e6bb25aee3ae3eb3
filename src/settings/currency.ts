import { accepting, word } from './fields.ts';

export const DEFAULT_CURRENCY = 'USD';

export const currencyCode = accepting(
  word
    .refine((code) => /^[a-z]{3}$/i.test(code), 'must be the code of a currency, such as USD or EUR.')
    .transform((code) => code.toUpperCase()),
  () => ({ type: 'string', pattern: '^[A-Za-z]{3}$' }),
);
