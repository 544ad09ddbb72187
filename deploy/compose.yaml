# Chancery behind Caddy, which gets its own certificates. The settings are in .env (docs/hosting.md).
name: chancery

services:
  chancery:
    build: ..
    restart: unless-stopped
    env_file:
      # Otherwise Compose takes a $ in a password for a variable. It needs Compose 2.30 or later.
      - { path: .env, format: raw }
    environment:
      CHANCERY_PUBLIC_URL: https://${CHANCERY_DOMAIN:?set it in deploy/.env, such as games.example.org}
      CHANCERY_TRUSTED_PROXIES: &subnet 172.29.16.0/29
      CHANCERY_BACKUPS: /backups
    volumes:
      - data:/data
      - backups:/backups
    read_only: true
    tmpfs: /tmp
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 20s

  caddy:
    image: caddy:2
    restart: unless-stopped
    depends_on: [chancery]
    environment:
      CHANCERY_DOMAIN: ${CHANCERY_DOMAIN}
      CHANCERY_UPSTREAM: chancery:8080
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

networks:
  default:
    ipam:
      config:
        - subnet: *subnet

volumes:
  data:
  backups:
  certificates:
