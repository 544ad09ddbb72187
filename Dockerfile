FROM rust:1.95-bookworm AS build
WORKDIR /src
COPY . .
RUN cargo build --profile dist --locked && deploy/lay-out-image target/dist/chancery /image

FROM scratch
COPY --from=build /image/system/ /
COPY --from=build --chown=65532:65532 /image/own/ /
USER 65532:65532
ENV PATH=/usr/bin CHANCERY_LISTEN=0.0.0.0:8080 CHANCERY_DATA=/data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=30s --timeout=10s --start-period=1m CMD ["chancery", "health"]
ENTRYPOINT ["chancery"]
