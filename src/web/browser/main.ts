/** The pages are whole without this script. It adds tooltips, tables of the charts, zooming and refreshing. */
import { keepLive } from './live.ts';
import { linkCells } from './node-map.ts';
import { fillOpenTables, offerTables } from './tables.ts';
import { showTooltips } from './tooltip.ts';
import { allowZooming } from './zoom.ts';

showTooltips();
offerTables();
linkCells();
// The saved report has no age, as it never changes.
if (document.getElementById('age')) allowZooming(keepLive(fillOpenTables));
