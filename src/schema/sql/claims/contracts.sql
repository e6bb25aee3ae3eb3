-- The ledger keeps the contracts as one JSON list, in the order of the settings. A command that has contracts in its
-- settings passes such a list as an argument, so that it answers by them and need not write.

create function contract_rows(list jsonb) returns table (
  name text, provider text, price_per_gpu_hour numeric, currency text, since timestamptz, until timestamptz,
  time_zone text, committed_gpus int, filters jsonb, customer text, reference text, sla jsonb, place bigint
)
language sql stable
begin atomic
  select *
  from rows from (
    jsonb_to_recordset(list) as (
      name text, provider text, price_per_gpu_hour numeric, currency text, since timestamptz, until timestamptz,
      time_zone text, committed_gpus int, filters jsonb, customer text, reference text, sla jsonb
    )
  ) with ordinality;
end;

create or replace view gpuledger.contracts as
select name, place, provider, price_per_gpu_hour, currency, since, until, time_zone, committed_gpus, filters,
  customer, reference, sla
from contract_rows((select contracts from ledger));
comment on view gpuledger.contracts is
  'The contracts of the settings that were last stored. Where two cover one replica, the lower place counts. The'
  ' argument contracts of a function is a JSON list of such rows, to count in their place.'
  ' Never NULL: name, place, price_per_gpu_hour, currency, time_zone, filters.';

-- This is as much of a contract as decides what it charges. "wanted" says which replicas it covers.
create type contract_terms as (
  place int, name text, provider text, price_per_gpu_hour numeric, currency text, committed_gpus int,
  period tstzrange, wanted filters
);

-- Returns the contracts that hold at some time in a window: those of a list, or else the stored ones. The window decides
-- which clusters their names stand for.
create function contracts_in(asked tstzrange, list jsonb) returns contract_terms[]
language plpgsql stable as $$
begin
  perform check_that(
    name is not null and price_per_gpu_hour >= 0 and currency is not null and coalesce(committed_gpus > 0, true)
      and coalesce(since < until, true),
    'each contract needs a name, a price_per_gpu_hour and a currency, '
    'and may have committed_gpus above 0 and a since before its until'
  ) from contract_rows(list);

  return array(
    select row(
      place, name, coalesce((look_up_aliases('providers', array[provider]))[1], provider), price_per_gpu_hour,
      upper(currency), committed_gpus, tstzrange(since, until),
      filters_from(filters, clamp_window(lower(asked), upper(asked)))
    )::contract_terms
    from contract_rows(coalesce(list, (select contracts from ledger)))
    where tstzrange(since, until) && asked
  );
end $$;
