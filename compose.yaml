# docker compose up                       one node, on port 8000
# docker compose --profile two-nodes up   also a second node, and a proxy to both on port 8080
#
# Set GETAWAY_HOST_KEY. Otherwise the server makes one, and prints it: docker compose logs server
# Only this machine can connect. To let others in, set GETAWAY_BIND=0.0.0.0, and set
# GETAWAY_PUBLIC_URL to the address that they will use: a container cannot work that out.

x-node: &node
  build: .
  environment:
    GETAWAY_REDIS_URL: redis://redis:6379
    GETAWAY_PUBLIC_URL: # these three are passed on where set
    GETAWAY_HOST_KEY:
    GETAWAY_METRICS_KEY:
  depends_on:
    redis:
      condition: service_healthy
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz')"]
    interval: 5s
    timeout: 5s
    start_period: 15s
  ulimits:
    nofile: 65536 # one for each spectator
  cap_drop: [ALL]
  restart: unless-stopped

services:
  redis:
    image: redis:7-alpine
    command: redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    volumes:
      - redis-data:/data
    healthcheck:
      # While it loads, Redis answers with an error, and redis-cli still exits with 0.
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 2s
      timeout: 2s
      start_period: 60s
    restart: unless-stopped

  server:
    <<: *node
    ports:
      - ${GETAWAY_BIND:-127.0.0.1}:8000:8000

  second-server:
    <<: *node
    profiles: [two-nodes]

  proxy:
    image: caddy:2-alpine
    profiles: [two-nodes]
    volumes:
      - ./scripts/Caddyfile:/etc/caddy/Caddyfile:ro
    ports:
      - ${GETAWAY_BIND:-127.0.0.1}:8080:8080
    depends_on:
      server:
        condition: service_healthy
      second-server:
        condition: service_healthy
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, http://127.0.0.1:8080/healthz]
      interval: 5s
      timeout: 5s
    ulimits:
      nofile: 131072 # two for each spectator
    restart: unless-stopped

volumes:
  redis-data:
