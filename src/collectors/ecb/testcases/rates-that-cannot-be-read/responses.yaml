- request: GET /stats/eurofxref/eurofxref-daily.xml
  headers: { content-type: text/xml }
  body: |
    <?xml version="1.0" encoding="UTF-8"?>
    <gesmes:Envelope xmlns:gesmes="http://www.gesmes.org/xml/2002-08-01">
      <Cube>
        <Cube time="2990-01-01"><Cube currency="USD" rate="1.2"/></Cube>
        <Cube time="2025-03-14">
          <Cube currency="USD" rate="1.25"/>
          <Cube currency="GBP" rate="0.8"/>
          <Cube currency="CHF" rate="0.9"/>
          <Cube currency="JPY" rate="160"/>
          <Cube currency="RUB" rate="N/A"/>
          <Cube currency="dollar" rate="1"/>
        </Cube>
        <Cube time="2025-02-30"><Cube currency="GBP" rate="0.8"/></Cube>
      </Cube>
    </gesmes:Envelope>
