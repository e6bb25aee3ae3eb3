/** The window, the time zone, the currency and the filters of a live page. Each is a link or a form, so each view has an address. */
import { DateTime } from 'luxon';
import { clusterRef } from '../../model/cluster.ts';
import { MINUTE_MS, parseDuration } from '../../model/duration.ts';
import { joinNames } from '../../settings/fields.ts';
import { type Filter, givenFilters } from '../../settings/filters.ts';
import type { Frame } from '../data/frame.ts';
import { type Changes, type Place, useClock, useView } from '../view.ts';
import { ViewForm, ViewLink } from './links.tsx';

type Props = { frame: Frame; place: Place };

/** Each is under the value of `since` that gives it. */
const PRESETS = {
  '1h': '1 hour',
  '24h': '24 hours',
  '7d': '7 days',
  '': '30 days',
  '90d': '90 days',
  '365d': '1 year',
};
const SHORTEST_ZOOM_MS = 10 * MINUTE_MS;
const ZONES = ['UTC', ...Intl.supportedValuesOf('timeZone')];

/** The default window begins at a full hour, and zooming rounds to minutes, so a preset need not match exactly. */
function hasLength({ since, until }: Frame['window'], preset: string): boolean {
  const lengthMs = Number(parseDuration(preset || '30d'));
  return Math.abs(+until - +since - lengthMs) <= Math.max(MINUTE_MS, lengthMs / 500);
}

/** The controls, with whatever makes the filters match less than the reader may think. */
export function Toolbar() {
  const { frame, place } = useView();
  return (
    <>
      {place && <Controls frame={frame} place={place} />}
      {frame.unknown_names.map((sentence) => (
        <p class="notice tone-degraded">{sentence}</p>
      ))}
      {frame.unknown_countries && <p class="notice tone-degraded">{frame.unknown_countries}</p>}
    </>
  );
}

function Controls({ frame, place }: Props) {
  const { uses } = place;
  return (
    <search id="controls" class="controls" aria-label="Window and filters">
      {place.mistakes.map((mistake) => (
        <p class="notice tone-down" role="alert">
          A part of the address was left out. {mistake}
        </p>
      ))}
      <div class="bar">
        {uses.hasWindow && <WindowControls frame={frame} place={place} />}
        {uses.hasMoney && (
          <details id="currency" name="control">
            <summary aria-label={`Currency: ${frame.currency}`}>{frame.currency}</summary>
            <Currency frame={frame} place={place} />
          </details>
        )}
        {uses.filters.length > 0 && (
          <details id="filters" name="control">
            <summary>Filters</summary>
            <ViewForm changes={uses.filters.flatMap(({ name, type }) => (type === 'names' ? [] : name))}>
              {uses.filters.map((filter) => (
                <FilterField filter={filter} frame={frame} place={place} />
              ))}
              <button type="submit">Apply</button>
            </ViewForm>
          </details>
        )}
      </div>
      <Chips frame={frame} place={place} />
    </search>
  );
}

function WindowControls({ frame, place }: Props) {
  const clock = useClock();
  return (
    <>
      <span class="choices presets">
        {Object.entries(PRESETS).map(([value, text]) => (
          <ViewLink
            set={{ since: value || null, until: null }}
            isCurrent={!place.query.until && hasLength(frame.window, value)}
          >
            {text}
          </ViewLink>
        ))}
      </span>
      <details id="dates" name="control">
        <summary>
          {clock(frame.window.since)} to {clock(frame.window.until)}
        </summary>
        <Dates frame={frame} place={place} />
      </details>
      <Steps frame={frame} />
      <details id="zone" name="control">
        <summary>{frame.window.time_zone}</summary>
        <Zone frame={frame} place={place} />
      </details>
    </>
  );
}

/** These do by keyboard or by touch what dragging across a chart does. */
function Steps({ frame: { window, now } }: { frame: Frame }) {
  const since = +window.since;
  const lengthMs = +window.until - since;
  function moved(start: number, length: number): Changes {
    const endMs = Math.min(since + (start + length) * lengthMs, +now);
    const spanMs = length * lengthMs;
    const toMinute = (timeMs: number) => new Date(timeMs - (timeMs % MINUTE_MS)).toJSON();
    if (endMs < +now) return { since: toMinute(endMs - spanMs), until: toMinute(endMs) };
    return { since: `${Math.max(1, Math.round(spanMs / MINUTE_MS))}m`, until: null };
  }
  const steps = [
    { label: 'Earlier', sign: '‹', set: moved(-0.5, 1) },
    lengthMs > SHORTEST_ZOOM_MS && { label: 'Zoom in', sign: '+', set: moved(window.ends_now ? 0.51 : 0.25, 0.5) },
    { label: 'Zoom out', sign: '−', set: moved(-0.5, 2) },
    !window.ends_now && { label: 'Later', sign: '›', set: moved(0.5, 1) },
  ];
  return (
    <span class="choices">
      {steps.map(
        (step) =>
          step && (
            <ViewLink set={step.set} label={step.label}>
              {step.sign}
            </ViewLink>
          ),
      )}
    </span>
  );
}

/** The zone goes along with the dates, so that the address means the same to a reader elsewhere. */
function Dates({ frame: { window } }: Props) {
  const local = (time: Date) => DateTime.fromJSDate(time, { zone: window.time_zone }).toFormat("yyyy-MM-dd'T'HH:mm");
  return (
    <ViewForm changes={['since', 'until', 'time_zone']}>
      <input type="hidden" name="time_zone" value={window.time_zone} />
      <label>
        From <input type="datetime-local" name="since" value={local(window.since)} required />
      </label>
      <label>
        To <input type="datetime-local" name="until" value={local(window.until)} />
      </label>
      <button type="submit">Show these dates</button>
    </ViewForm>
  );
}

/** Dates are sent as instants, so that the window stays where it is. */
function Zone({ frame, place }: Props) {
  const chosen = place.query.time_zone;
  const dated = (['since', 'until'] as const).filter((name) => /^\d{4}-/.test(place.query[name] ?? ''));
  return (
    <ViewForm changes={['time_zone', ...dated]}>
      {dated.map((name) => (
        <input type="hidden" name={name} value={frame.window[name].toJSON()} />
      ))}
      <label>
        Time zone
        <select name="time_zone">
          <option value="">this browser's</option>
          {[...new Set([...ZONES, chosen ?? 'UTC'])].map((zone) => (
            <option selected={zone === chosen}>{zone}</option>
          ))}
        </select>
      </label>
      <button type="submit">Use this zone</button>
    </ViewForm>
  );
}

function Currency({ frame, place }: Props) {
  const codes = [...new Set([frame.currency, 'USD', 'EUR', ...(place.names.get('currencies') ?? [])])].sort();
  return (
    <ViewForm changes={['currency']}>
      <label>
        Currency
        <select name="currency">
          {codes.map((code) => (
            <option selected={code === frame.currency}>{code}</option>
          ))}
        </select>
      </label>
      <button type="submit">Use this currency</button>
    </ViewForm>
  );
}

/** Returns the values that a filter's field offers, each with its text. Clusters that share a name have one each. */
function optionsOf({ name, choices }: Filter, { frame, place }: Props): Map<string, string> {
  const recorded = (name === 'gpus' ? ['gpu_models', name] : [name]).flatMap((each) => place.names.get(each) ?? []);
  const options = new Map<string, string>();
  for (const value of choices ?? recorded.sort()) {
    const holders = name === 'clusters' ? frame.namesakes.filter(({ cluster }) => cluster === value) : [];
    if (holders.length === 0) options.set(value, value);
    for (const holder of holders) options.set(clusterRef(holder), holder.distinct_name);
  }
  return options;
}

/** A field of names adds to the filter, and any other sets it. Only the button sends the form. */
function FilterField({ filter, frame, place }: Props & { filter: Filter }) {
  const { name, label, type, kinds } = filter;
  const chosen = type === 'names' ? undefined : place.query[name];
  const options = optionsOf(filter, { frame, place });
  if (chosen) options.set(chosen, chosen);
  const applies = kinds.some((kind) => (kind === 'offers' ? frame.has_offers : frame.has_clusters));
  if (applies && filter.isTyped) {
    return (
      <label>
        {label} <input name={name} placeholder={place.query[name] ? 'add more' : 'any'} />
      </label>
    );
  }
  if (!chosen && (!applies || options.size === 0)) return null;
  return (
    <label>
      {label}
      <select name={name}>
        <option value="">{type === 'names' && place.query[name] ? 'add one' : 'any'}</option>
        {[...options].map(([value, text]) => (
          <option value={joinNames([value])} selected={value === chosen}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

/** Links carry the filters from page to page, so each is shown, and marked where this page has no use for it. */
function Chips({ frame, place }: Props) {
  const textOf = (value: string) => frame.namesakes.find((each) => clusterRef(each) === value)?.distinct_name ?? value;
  const chips = givenFilters(place.givenFilters).flatMap(({ filter, value }) => {
    const values = [...new Set([value].flat().map(String))];
    return values.map((each) => ({
      text: `${filter.label}: ${textOf(each)}`,
      isApplied: place.uses.filters.includes(filter),
      set: { [filter.name]: joinNames(values.filter((other) => other !== each)) || null },
    }));
  });
  if (chips.length === 0) return null;
  return (
    <p class="chips">
      {chips.map(({ text, isApplied, set }) => (
        <ViewLink set={set} label={`Remove ${text}${isApplied ? '' : ' (not applied here)'}`}>
          {isApplied ? (
            text
          ) : (
            <span>
              <s>{text}</s> (not applied here)
            </span>
          )}
          &nbsp;×
        </ViewLink>
      ))}
    </p>
  );
}
