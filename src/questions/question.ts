/**
 * A question is one public view or function, with the way in which it is asked and shown. Its declaration, in the
 * folder `declared`, makes its command, its address in the API, its table on the pages and its part of the reference.
 */
import { type SQL, sql } from 'drizzle-orm';
import type { Rule } from '../alerts/rule.ts';
import type { Source } from '../collectors/source.ts';
import type { FeedKind } from '../model/snapshot.ts';
import type { Fields } from '../model/values.ts';
import type { Finding } from '../queries/problems.ts';
import { argumentsOf, firstRows, type Relation, type Row, relation, type Scope } from '../queries/select.ts';
import { type Arguments, SIGNATURES } from '../schema/signatures.generated.ts';
import type { Contract } from '../settings/contracts.ts';
import { type Flags, readFlags, scopeFlags, sinceFlag, sortFlags, switchFlag, type ValuesOf } from './flags.ts';

export type Style = 'bold' | 'dim' | 'red' | 'green' | 'yellow' | 'cyan';

export interface Column<Item> {
  header: string;
  /** A terminal shows null as a dash. */
  cell(row: Item): string | null;
  style?(row: Item): Style | undefined;
  /** Numbers go to the right, and are never shortened. */
  isNumber?: boolean;
  /** On a page, prose takes the room that is left. */
  isProse?: boolean;
  /**
   * On a narrow terminal, columns with the highest `spare` are left out first. With 0 or none, it stays.
   * A column that has a `spare`, even 0, is also left out where it is empty.
   */
  spare?: number;
}

/** A question prints through this, so that it need not know of the terminal. */
export interface Printer {
  line(text?: string, style?: Style): void;
  table<Item>(rows: readonly Item[], columns: Column<NoInfer<Item>>[]): void;
  /** Says something about the table that is no part of the results. */
  remark(text: string): void;
}

/** The settings that a question may use. A command reads each only when it is used, so most need no settings file. */
export interface QuestionSettings {
  currency: string;
  /** Undefined where the settings have no key `contracts`. The stored ones then count. */
  contracts: Contract[] | undefined;
  /** The rules cannot be read without the keys of the sources and channels. */
  alerting(): Promise<{ rules: Rule[]; sources: Source[] }>;
}

export interface ScopeWithSettings extends Scope {
  settings: QuestionSettings;
}

export interface Asked<Options = Fields> extends ScopeWithSettings {
  options: Options & { sort?: string; limit?: number };
}

/** This is as much of `Asked` as a page still has when it draws the rows. */
export type Shown<Options> = Pick<Asked<Options>, 'window' | 'currency' | 'options'>;

/** A null stands for a sentence that there is no need to say. */
type Sentences = (string | null)[];

interface Presentation<Item, Options, Key extends string> {
  name: string;
  description: string;
  /** The kind of history that it is about. Without one, it is about gpuledger itself. */
  about?: FeedKind;
  /** It is not about offers, but has the market's index among its columns, and so needs the credits of that. */
  showsIndex?: boolean;
  /** The command takes this argument in the place of one of its flags. The flag `unless` can stand in for a required one. */
  argument?: { name: string; flag: string; help: string; isRequired?: boolean; unless?: string };
  /** With this, a window whose start is not given has so many whole days, and not the usual 30. */
  defaultDays?: number;
  /** With this switch, another question is asked instead. */
  alternative?: { flag: string; help: string; question: Question };
  /** A question that has this works out its own window, filters and currency, and so has no flags for them. */
  ownScope?(asked: Asked<Options>): Promise<Omit<ScopeWithSettings, 'db'>>;
  /** This one of its orders has the latest rows last, so a limit keeps the end. */
  orderOfTime?: string;
  title?(shown: Shown<Options>): string;
  columns(shown: Shown<Options>): Record<Key, Column<Item>>;
  /** Prints the rows for people, where one table under the title is not enough. */
  print?(
    rows: Item[],
    columns: Record<Key, Column<Item>>,
    asked: Asked<Options>,
    printer: Printer,
  ): void | Promise<void>;
  /** Gives the lines that people get below the table. */
  summary?(rows: Item[], asked: Asked<Options>): Sentences | Promise<Sentences>;
  /** Says what could make the answer misleading. */
  remarks?(rows: Item[], asked: Asked<Options>): Sentences | Promise<Sentences>;
  /** Says what is wrong. The command exits with 1 if any of it is a failure. */
  findings?(rows: Item[], asked: Asked<Options>): Promise<Finding[]>;
  whyEmpty(asked: Asked<Options>): string | Promise<string>;
}

interface Declaration<Name extends Relation, Own extends Flags, Key extends string>
  extends Presentation<Row<Name>, ValuesOf<Own>, Key> {
  /** Its arguments for a window, a time, filters and a currency become flags, and need no more said of them. */
  from: Name;
  flags?: Own;
  /** Gives the other arguments. A flag that has the name of an argument is passed on as it is. */
  arguments?(asked: Asked<ValuesOf<Own>>): Partial<Arguments[Name]>;
  where?(asked: Asked<ValuesOf<Own>>): SQL;
  /** Each order is under the word for it, and the first is the default. With these it takes `sort` and `limit`. */
  orders?: Record<string, SQL>;
  /** Gives the order of the rows, or with `orders` that of their ties. By default it is the function's own. */
  orderBy?(asked: Asked<ValuesOf<Own>>): SQL | undefined;
}

export interface Question<Item = Fields, Options = Fields, Key extends string = string>
  extends Presentation<Item, Options, Key> {
  from?: Relation;
  flags: Flags;
  /** With these, CSV has a header even where there is no row. */
  columnNames?: string[];
  optionsOf(input: Fields): Asked<Options>['options'];
  /** `total` is the number of rows that there would be with no limit. */
  load(asked: Asked<Options>): Promise<{ rows: Item[]; total: number }>;
  /** Gives the same rows as `load`, without holding them all. */
  stream(asked: Asked<Options>): AsyncIterable<Item>;
}

export function defineQuestion<Name extends Relation, Key extends string, Own extends Flags = Record<never, never>>(
  declaration: Declaration<Name, Own, Key>,
): Question<Row<Name>, ValuesOf<Own>, Key> & { queryOf(asked: Asked<ValuesOf<Own>>): SQL } {
  type Options = ValuesOf<Own>;
  const { from, orders, alternative, defaultDays, flags: own } = declaration;
  const start = defaultDays && { since: sinceFlag(defaultDays) };
  const switches = alternative && { [alternative.flag]: switchFlag(alternative.help) };
  const sorting = orders ? sortFlags(Object.keys(orders)) : undefined;

  function queryOf(asked: Asked<Options>): SQL {
    const { sort = '', limit } = asked.options;
    const given = { ...argumentsOf(asked), ...asked.options, ...declaration.arguments?.(asked) };
    const rows = sql`${relation<Relation>(from, given)} where ${declaration.where?.(asked) ?? sql`true`}`;
    const keys = [orders?.[sort], declaration.orderBy?.(asked)].filter((key) => key !== undefined);
    const order = keys.length > 0 ? sql`order by ${sql.join(keys, sql`, `)}` : sql``;
    const keepsEnd = orders && limit && sort === declaration.orderOfTime;
    const skipped = keepsEnd ? sql`offset (select greatest(count(*) - ${limit}, 0) from ${rows})` : sql``;
    return sql`select * from ${rows} ${order} ${skipped}`;
  }
  const limitOf = ({ options }: Asked<Options>) => (orders && options.limit) || null;

  return {
    ...declaration,
    flags: { ...(declaration.ownScope ? {} : scopeFlags(from)), ...start, ...own, ...sorting, ...switches },
    columnNames: SIGNATURES[from].columns,
    optionsOf: (input) => ({ ...readFlags(own, input), ...readFlags(sorting, input) }),
    queryOf,
    load(asked) {
      const whole = queryOf({ ...asked, options: { ...asked.options, limit: undefined } });
      return firstRows<Row<Name>>(asked.db, queryOf(asked), limitOf(asked), whole);
    },
    stream: (asked) => asked.db.stream<Row<Name>>(sql`${queryOf(asked)} limit ${limitOf(asked)}`),
  };
}
