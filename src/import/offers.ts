import { loadOfferHistory } from '../ledger/offer-history.ts';
import type { Cells } from '../mapping/cells/cells.ts';
import { offerReader } from '../mapping/rows/offers.ts';
import { meaningOf } from '../mapping/rows/row-identity.ts';
import { BUILT_IN_CATALOGUE, type Catalogue } from '../model/catalogue/catalogue.ts';
import { identityText, type Offer } from '../model/offer.ts';
import type { Layout, RowsAtTime } from './layout.ts';
import { openOfferMatcher } from './match-offers.ts';

type OfferOf = (row: number, catalogue: Catalogue) => Offer;

export const offerLayout: Layout<Offer> = {
  feed: 'offers',
  kind: 'offers',
  loadHistory: loadOfferHistory,
  gpusOf: (offer) => [offer.stated_gpu],
  openMatcher: openOfferMatcher,

  prepare(cells) {
    const offerOf = cells.has('offer_id') ? keepingApart(cells, offerReader(cells)) : offerReader(cells);
    function itemsOf(rows: number[], catalogue: Catalogue): Offer[] {
      const offers: Offer[] = [];
      cells.forEachGoodRow(rows, (row) => offers.push(offerOf(row, catalogue)));
      return offers;
    }
    return {
      open: (catalogue) => (rows, endedRows) => ({
        items: itemsOf(rows, catalogue),
        ended: endedRows && itemsOf(endedRows, catalogue),
      }),
      findKeys: (times) => findKeys(cells, offerOf, times),
      providerOf: cells.name('provider'),
      identitiesIn: (rows) => new Set(itemsOf(rows, BUILT_IN_CATALOGUE).map(({ identity }) => identity)),
    };
  },
};

/** In gpuledger's own output, two offers can differ in nothing but their `offer_id`. That then joins their identities. */
function keepingApart(cells: Cells, offerOf: OfferOf): OfferOf {
  const idOf = cells.identifier('offer_id');
  const firstIds = new Map<string, string | null>();
  const shared = new Set<string>();
  cells.forEachGoodRow(cells.sheet.rows(), (row) => {
    const { identity } = offerOf(row, BUILT_IN_CATALOGUE);
    if (!firstIds.has(identity)) firstIds.set(identity, idOf(row));
    else if (firstIds.get(identity) !== idOf(row)) shared.add(identity);
  });
  return (row, catalogue) => {
    const offer = offerOf(row, catalogue);
    if (!shared.has(offer.identity)) return offer;
    return { ...offer, identity: identityText({ ...JSON.parse(offer.identity), offer_id: idOf(row) }) };
  };
}

/** A row that only respells an offer continues it, unless the two spellings stand side by side at some time. */
function findKeys(cells: Cells, offerOf: OfferOf, times: RowsAtTime[]): (row: number) => string {
  const spellings = new Map<string, { identity: string; meaning: string }>();
  const spellingOfRow: { identity: string; meaning: string }[] = [];
  const ambiguous = new Set<string>();
  for (const { rows } of times) {
    const identities = new Map<string, string>();
    cells.forEachGoodRow(rows, (row) => {
      const { identity } = offerOf(row, BUILT_IN_CATALOGUE);
      const spelling = spellings.get(identity) ?? { identity, meaning: meaningOf(identity) };
      spellings.set(identity, spelling);
      spellingOfRow[row] = spelling;
      if ((identities.get(spelling.meaning) ?? identity) !== identity) ambiguous.add(spelling.meaning);
      identities.set(spelling.meaning, identity);
    });
  }
  return (row) => {
    const { identity = '', meaning = '' } = spellingOfRow[row] ?? {};
    return ambiguous.has(meaning) ? identity : meaning;
  };
}
