apiVersion: 1
datasources:
  - name: gpuledger
    uid: gpuledger
    type: grafana-postgresql-datasource
    isDefault: true
    url: postgres:5432
    user: grafana
    jsonData:
      database: gpuledger
      sslmode: disable
      postgresVersion: 1500
      maxOpenConns: 8
    secureJsonData:
      password: $READER_PASSWORD
