FROM rust:1.95-bookworm AS build
WORKDIR /src
COPY . .
RUN cargo build --release --locked

FROM debian:bookworm-slim
# Mail servers and forums are reached over TLS.
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates && rm -rf /var/lib/apt/lists/*
RUN useradd --system chancery && install -d -o chancery -m 700 /data
COPY --from=build /src/target/release/chancery /usr/local/bin/chancery
USER chancery
ENV CHANCERY_LISTEN=0.0.0.0:8080 CHANCERY_DATA=/data
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["chancery"]
