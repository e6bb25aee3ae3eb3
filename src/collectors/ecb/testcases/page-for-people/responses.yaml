- request: GET /stats/eurofxref/eurofxref-daily.xml
  headers: { content-type: text/xml }
  body: |
    <html><body>We will be back soon.</body></html>
