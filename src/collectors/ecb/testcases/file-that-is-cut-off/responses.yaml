- request: GET /stats/eurofxref/eurofxref-daily.xml
  headers: { content-type: text/xml }
  body: |
    <?xml version="1.0" encoding="UTF-8"?>
    <gesmes:Envelope xmlns:gesmes="http://www.gesmes.org/xml/2002-08-01">
      <Cube>
        <Cube time='2025-03-14'>
          <Cube currency='USD' rate='1.2500'/>
