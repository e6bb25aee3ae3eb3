/** What one euro was worth in a currency on one day. The fields are the columns of the view `exchange_rates`. */
export interface Rate {
  /** The day, as in `2026-11-30`. */
  date: string;
  currency: string;
  per_euro: number;
}

export const rateKey = ({ date, currency }: Rate): string => `${date} ${currency}`;
