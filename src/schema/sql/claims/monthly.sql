-- Returns the months of a contract, on its own clock, in which it held and in which it had a commitment or a cluster that it
-- may cover. A month in which only other replicas of such a cluster were rented is among them.
create function contract_months(since timestamptz, until timestamptz, time_zone text, filters jsonb, is_committed boolean, list jsonb)
returns table (month text, period tstzrange)
language sql stable as $$
  select month, whole
  from months_of(coalesce(since, (select min(named_at) from cluster_names)), until, time_zone, list),
    zone_named(time_zone) as zone,
    lateral (select to_date(month, 'YYYY-MM')::timestamp) calendar (start),
    tstzrange(start at time zone zone, (start + interval '1 month') at time zone zone) as whole,
    lateral (select with_described_clusters(filters_from(filters, whole)) offset 0) packed (wanted)
  where is_committed or exists (
    select from cluster_name_periods named
    where named.period && months_of.period and {{conditions: sources, clusters}}
  )
$$;

create or replace function gpuledger.monthly_claims(in_currency text default 'USD', contracts jsonb default null, most_rows int default null)
returns table (
  contract text, month text, is_final boolean, is_worked_out boolean, currency text,
  bill numeric, credit numeric, lost_value numeric, down_hours float8, is_lower_bound boolean,
  converted_currency text, converted_bill numeric, converted_credit numeric, converted_lost_value numeric
)
language plpgsql stable as $$
#variable_conflict use_column
declare
  list constant jsonb := coalesce(contracts, (select contracts from ledger));
  terms record;
  rows_read int := 0;
  row_count int;
  hours_on_record numeric;
  rate numeric;
begin
  for terms in
    select *
    from contract_rows(list) contract,
      contract_months(contract.since, contract.until, coalesce(time_zone, 'UTC'), filters, committed_gpus is not null, list)
    order by month desc, place
  loop
    if terms.month is distinct from month then
      is_worked_out := coalesce(rows_read < most_rows, true);
    end if;
    contract := terms.name;
    month := terms.month;
    is_final := least(upper(terms.period), terms.until) <= now();
    currency := upper(terms.currency);
    converted_currency := upper(in_currency);

    -- As in the claim itself, a sum is not known if any of its parts is not.
    select coalesce(sum(claim_rows), 0), case when every(bill is not null) then sum(bill) end, case when every(credit is not null) then sum(credit) end,
      case when every(lost_value is not null) then sum(lost_value) end, sum(down_hours),
      bool_or(unrecorded_hours + cluster_unobserved_hours > 0 or not reports_faults), sum(rented_hours + cluster_unobserved_hours)
    into row_count, bill, credit, lost_value, down_hours, is_lower_bound, hours_on_record
    from jsonb_populate_record(null::filters, terms.filters) given, gpuledger.claim_totals(
      lower(terms.period), upper(terms.period), terms.price_per_gpu_hour, coalesce(terms.sla ->> 'per', 'replica'),
      nullif(terms.sla -> 'credits', 'null'), coalesce(terms.sla ->> 'min_outage', '0')::interval,
      (
        select coalesce(range_agg(tstzrange(since, until)), '{}')
        from jsonb_to_recordset(terms.sla -> 'exclude') as excluded (since timestamptz, until timestamptz)
      ),
      {{arguments: replica}},
      committed_gpus => terms.committed_gpus, contract_since => terms.since, contract_until => terms.until
    )
    where monthly_claims.is_worked_out;
    -- An import that ends at a month's end reaches a millisecond into the next.
    continue when monthly_claims.is_worked_out and round(coalesce(hours_on_record, 0), 2) = 0;

    rows_read := rows_read + row_count;
    rate := gpuledger.exchange_rate(terms.currency, in_currency, least(just_before(upper(terms.period)), now()));
    converted_bill := round(monthly_claims.bill * rate, 2);
    converted_credit := round(monthly_claims.credit * rate, 2);
    converted_lost_value := round(monthly_claims.lost_value * rate, 2);
    return next;
  end loop;
end $$;
comment on function gpuledger.monthly_claims is
  'The sums of each contract''s claim for each month, the latest first. They are converted at the rate of the month''s end.'
  ' With most_rows, the months that follow once the claims have had so many rows are listed without their sums.'
  ' Never NULL: contract, month, is_final, is_worked_out, currency, converted_currency.';
