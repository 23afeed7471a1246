# `docker compose up --wait` needs no settings. See docs/deploy.md.
name: shipbell

services:
  app:
    build: .
    init: true
    restart: unless-stopped
    # Shipbell gives work under way 10 seconds.
    stop_grace_period: 15s
    env_file:
      - path: .env
        required: false
    # These win over .env, where an empty line would undo the image's settings.
    environment:
      HOST: 0.0.0.0
      PORT: ${PORT:-3000}
      GRPC_PORT: 50051
      DATA_DIR: /data
      DATABASE_URL: ${DATABASE_URL:-postgresql://shipbell:${POSTGRES_PASSWORD:-shipbell}@postgres/shipbell}
      REDIS_URL: ${REDIS_URL:-redis://redis:6379}
    ports:
      - ${PUBLISH_HOST:-127.0.0.1}:${PORT:-3000}:${PORT:-3000}
      - 127.0.0.1:${GRPC_PORT:-50051}:50051
    volumes:
      - data:/data
    networks: [default, storage]
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_started

  postgres:
    image: postgres:18-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: shipbell
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-shipbell}
    volumes:
      - postgres:/var/lib/postgresql
    networks: [storage]
    healthcheck:
      # Over TCP, which the server that sets up a new database does not listen on.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=shipbell]
      interval: 2s
      retries: 30

  redis:
    image: redis:8-alpine
    restart: unless-stopped
    # Only a cache: nothing is saved.
    command: [redis-server, --save, "", --maxmemory, 64mb, --maxmemory-policy, allkeys-lru]
    networks: [storage]

networks:
  storage:
    internal: true

volumes:
  data:
  postgres:
