apiVersion: 1
providers:
  - name: gpuledger
    folder: gpuledger
    type: file
    options:
      path: /etc/grafana/dashboards
