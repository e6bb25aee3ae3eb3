rows: [{ currency: USD }, { currency: GBP }, { currency: CHF }, { currency: JPY }]
rejected: [USD has no usable date, RUB has no usable value, no usable currency, GBP has no usable date]
