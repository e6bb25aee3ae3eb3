/** Reads a country's two-letter ISO code, in any letter case. */
export const countryCode = (value: unknown): string | null =>
  typeof value === 'string' && /^[a-z]{2}$/i.test(value) ? value.toUpperCase() : null;
