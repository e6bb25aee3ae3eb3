apiVersion: apps/v1
kind: Deployment
metadata:
  name: gpuledger
spec:
  replicas: 2
  selector:
    matchLabels: { app: gpuledger }
  template:
    metadata:
      labels: { app: gpuledger }
    spec:
      # A service named gpuledger would otherwise set GPULEDGER_* variables of its own.
      enableServiceLinks: false
      containers:
        - name: worker
          image: registry.example.com/gpuledger:0.3.0
          env:
            - { name: DATABASE_URL_FILE, value: /secrets/database-url }
            - { name: PRIME_API_KEY_FILE, value: /secrets/prime-api-key }
            # Without this key in the secret the workers still record, but their pages are closed.
            - name: GPULEDGER_PASSWORD
              valueFrom:
                secretKeyRef: { name: gpuledger, key: password, optional: true }
            # The heap limit is above what the largest feed needs, and below the container's. See docs/deploy.md.
            - { name: NODE_OPTIONS, value: --max-old-space-size=1536 }
          ports:
            - { name: http, containerPort: 9469 }
          readinessProbe:
            httpGet: { path: /healthz, port: http }
          # A restart cannot mend Postgres or Redis, so this one does not fail while the worker waits for them.
          livenessProbe:
            httpGet: { path: /livez, port: http }
            periodSeconds: 15
            timeoutSeconds: 5
          resources:
            requests: { cpu: 50m, memory: 256Mi }
            limits: { memory: 2Gi }
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
          volumeMounts:
            - { name: secrets, mountPath: /secrets, readOnly: true }
            - { name: settings, mountPath: /settings, readOnly: true }
      volumes:
        - name: secrets
          secret: { secretName: gpuledger }
        # kubectl create configmap gpuledger --from-file=gpuledger.yaml
        - name: settings
          configMap: { name: gpuledger, optional: true }
