FROM node:24.11.1-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY tsconfig.json ./
COPY scripts scripts
COPY migrations migrations
COPY src src
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:24.11.1-bookworm-slim
COPY package.json LICENSE /app/
COPY migrations /app/migrations
COPY src /app/src
COPY --from=build /app/node_modules /app/node_modules
COPY --from=build /app/dist /app/dist
RUN ln -s /app/dist/cli/main.js /usr/local/bin/gpuledger

# With no private Postgres it refuses to start without DATABASE_URL, so nothing is recorded into a throwaway disk.
# It listens beyond loopback, so its pages are closed until it is given GPULEDGER_PASSWORD or GPULEDGER_AUTH=none.
ENV NODE_ENV=production GPULEDGER_LISTEN=0.0.0.0:9469 GPULEDGER_PRIVATE_POSTGRES=off
# The image's "node" user, by number so that Kubernetes can see that it is not root.
USER 1000:1000
# A gpuledger.yaml that is mounted here is found by itself.
WORKDIR /settings
EXPOSE 9469
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s \
  CMD ["node", "-e", "fetch('http://127.0.0.1:9469/healthz').then((response) => process.exit(response.ok ? 0 : 1))"]
ENTRYPOINT ["gpuledger"]
CMD ["run"]
