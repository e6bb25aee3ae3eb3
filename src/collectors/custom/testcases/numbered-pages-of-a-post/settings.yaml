path: /v1/gpus?size=2
body: { rentable: true }
headers: { X-Team: research }
api_key_env: CUSTOM_API_KEY
auth_scheme: Token
paging: { parameter: page, total_pages: meta.pages }
items: data
where: gpus > 0
map: { cloud_id: id, gpu: model, gpu_count: gpus, region: site, price_per_hour: cents / 100, in_stock: free > 0 }
set: { provider: acme, currency: USD }
