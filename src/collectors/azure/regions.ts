/** Most regions are named after their country, as `japaneast` is. The rest are after a continent or a city. */
const REGIONS_BY_COUNTRY = Object.entries({
  AE: /^uae/,
  AT: /^austria/,
  AU: /^australia/,
  BE: /^belgium/,
  BR: /^brazil/,
  CA: /^canada/,
  CH: /^switzerland/,
  CL: /^chile/,
  DE: /^germany/,
  DK: /^denmark/,
  ES: /^spain/,
  FR: /^france/,
  GB: /^uk/,
  HK: /^eastasia$/,
  ID: /^indonesia/,
  IE: /^northeurope$/,
  IL: /^israel/,
  IN: /india/,
  IT: /^italy/,
  JP: /^japan/,
  KR: /^korea/,
  MX: /^mexico/,
  MY: /^malaysia/,
  NL: /^westeurope$/,
  NO: /^norway/,
  NZ: /^newzealand/,
  PL: /^poland/,
  QA: /^qatar/,
  SE: /^sweden/,
  SG: /^southeastasia$/,
  TW: /^taiwan/,
  US: /(east|west|central)us\d?$/,
  ZA: /^southafrica/,
});

export const countryOf = (region: string): string | null =>
  REGIONS_BY_COUNTRY.find(([, pattern]) => pattern.test(region))?.[0] ?? null;

/** Only the government of the United States can rent there. */
export const isGovernmentRegion = (region: string): boolean => /^us(gov|dod)/.test(region);
