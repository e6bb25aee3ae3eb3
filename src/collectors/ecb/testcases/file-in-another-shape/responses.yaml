- request: GET /stats/eurofxref/eurofxref-daily.xml
  headers: { content-type: text/xml }
  body: |
    <?xml version="1.0" encoding="UTF-8"?>
    <gesmes:Envelope xmlns:gesmes="http://www.gesmes.org/xml/2002-08-01">
      <Cube>
        <Rate day="2025-03-14" currency="USD">1.25</Rate>
      </Cube>
    </gesmes:Envelope>
