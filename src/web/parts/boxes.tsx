/** The small pieces that pages are built from. */
import type { Child } from 'hono/jsx';

export const Section = ({
  id,
  title,
  note,
  children,
}: {
  id: string;
  title: string;
  note?: Child;
  children: Child;
}) => (
  <section id={id}>
    <h2>{title}</h2>
    {note && <p class="note">{note}</p>}
    {children}
  </section>
);

export const Card = ({ id, title, note, children }: { id?: string; title?: Child; note?: Child; children: Child }) => (
  <div id={id} class="card">
    {title && <h3>{title}</h3>}
    {note && <p class="note">{note}</p>}
    {children}
  </div>
);

export const Fold = ({ id, summary, children }: { id: string; summary: string; children: Child }) => (
  <details id={id} class="card">
    <summary>{summary}</summary>
    {children}
  </details>
);

export const Empty = ({ children }: { children: Child }) => <p class="card note">{children}</p>;

/** A source may ask to be credited wherever its prices are shown. */
export const Credits = ({ of }: { of: string[] }) => (of.length > 0 ? <p class="note">{of.join('; ')}</p> : null);

/** A tone is a state or a market. The style sheet gives each its colour. */
export const Badge = ({ tone, children }: { tone: string; children: Child }) => (
  <span class={`badge tone-${tone}`}>{children}</span>
);

export const Swatch = ({ tone }: { tone: string }) => <i class={`swatch tone-${tone}`} />;

export const Legend = ({ entries }: { entries: [tone: string, text: string][] }) => (
  <span class="legend">
    {entries.map(([tone, text]) => (
      <span>
        <Swatch tone={tone} />
        {text}
      </span>
    ))}
  </span>
);

/** Figures side by side, each under its name. */
export const Figures = ({ of }: { of: Record<string, Child> }) => (
  <dl class="figures">
    {Object.entries(of).map(([name, value]) => (
      <div>
        <dt>{name}</dt>
        <dd>{value ?? '–'}</dd>
      </div>
    ))}
  </dl>
);
