- request: GET /nodes
  headers: { content-type: text/csv }
  body: |
    Host;Phase
    a;serving
    b;Failed
    c;maintenance
    d;resting
