# One gateway and its database, for a TLS proxy on the host to forward to. See docs/operations.md.
#
#     docker compose --env-file /etc/arcade/compose.env up --detach --build
#
# /etc/arcade holds arcade.toml and the files that it names. compose.env holds POSTGRES_PASSWORD.
name: arcade

services:
  gateway:
    build: .
    restart: unless-stopped
    depends_on:
      postgres:
        condition: service_healthy
    environment:
      ARCADE_DATABASE_URL: postgres://arcade:${POSTGRES_PASSWORD:?make one with openssl rand -hex 32}@postgres/arcade?sslmode=disable
      # A connection from the host arrives from the network's gateway address.
      ARCADE_ACCESS_TRUSTED_PROXIES: 172.28.84.1
    ports:
      - 127.0.0.1:8402:8402
    volumes:
      - /etc/arcade:/etc/arcade:ro
      - media:/var/lib/arcade/media
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    init: true
    # Time for payments under way to be answered, at the longest payments.patience.
    stop_grace_period: 70s

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: arcade
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?make one with openssl rand -hex 32}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=arcade]
      interval: 5s

networks:
  default:
    ipam:
      config:
        - subnet: 172.28.84.0/24
          gateway: 172.28.84.1

volumes:
  database:
  media:
