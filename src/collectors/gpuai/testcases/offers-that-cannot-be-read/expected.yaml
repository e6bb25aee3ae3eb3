rows: [{ cloud_id: offer-a }, { cloud_id: offer-b }]
rejected: [market, in_stock]
