/** The pieces that sections are built from. */
import type { Window } from '../queries/window.ts';
import type { Chart, Period } from './chart.ts';
import { type Content, type Html, html } from './html.ts';

export function overTime({ since, until, timeZone }: Window): { window: Period; timeZone: string } {
  return { window: [+since, +until], timeZone };
}

export const marketName = (market: string): string => market.replace('_', '-');

/** Names a series in the rows of a chart, where room is short. */
export const seriesName = ({ gpu, market }: { gpu: string; market: string }): string =>
  market === 'on_demand' ? gpu : `${gpu} ${market}`;

export function chart(spec: Chart, label: string): Html {
  const heightPx = spec.kind === 'lines' ? 150 : 22 * spec.rows.length + 34;
  return html`<div class="chart" role="img" aria-label="${label}" style="height:${heightPx}px" data-chart="${JSON.stringify(spec)}"></div>`;
}

export const card = (title: string, note: Content, body: Content): Html =>
  html`<article class="card"><h3>${title}</h3>${note && html`<p class="note">${note}</p>`}${body}</article>`;

export const empty = (text: string): Html => html`<p class="card empty">${text}</p>`;

export const badge = (tone: string, text: Content): Html => html`<span class="badge ${tone}">${text}</span>`;

export const legend = (...entries: [tone: string, text: string][]): Html =>
  html`<span class="legend">${entries.map(([tone, text]) => html`<span><i class="${tone}"></i>${text}</span>`)}</span>`;

export type TableColumn<Row> = [header: string, cell: (row: Row) => Content, style?: 'number' | 'prose'];

export function table<Row>(rows: readonly Row[], columns: TableColumn<Row>[]): Html {
  const line = (row: Row) =>
    html`<tr>${columns.map(([, cell, style]) => html`<td class="${style}">${cell(row) ?? '–'}</td>`)}</tr>`;
  return html`<div class="scroll" tabindex="0"><table>
    <thead><tr>${columns.map(([header, , style]) => html`<th class="${style}">${header}</th>`)}</tr></thead>
    <tbody>${rows.map(line)}</tbody>
  </table></div>`;
}

export const folded = (summary: string, body: Content): Html =>
  html`<details class="card"><summary>${summary}</summary>${body}</details>`;
