FROM golang:1.26-trixie AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN go build -trimpath -ldflags='-s -w' -o /arcade ./cmd/arcade

FROM debian:trixie-slim
# bubblewrap and python3 run the code challenge where the container may create user namespaces.
RUN apt-get update \
	&& apt-get install -y --no-install-recommends bubblewrap ca-certificates curl python3 \
	&& rm -rf /var/lib/apt/lists/* \
	&& useradd --uid 10001 --no-create-home arcade \
	&& install --directory --owner=arcade --mode=700 /var/lib/arcade/media
COPY --from=build /arcade /usr/local/bin/arcade
USER 10001
ENV ARCADE_LISTEN=:8402 ARCADE_MEDIA_DIR=/var/lib/arcade/media
VOLUME /var/lib/arcade/media
EXPOSE 8402
HEALTHCHECK --start-period=60s CMD ["curl", "--fail", "--silent", "--output", "/dev/null", "http://127.0.0.1:8402/ready"]
ENTRYPOINT ["arcade"]
CMD ["serve", "--config", "/etc/arcade/arcade.toml"]
