-- A sandbox is a game with an origin and a maker, and goes with either.
ALTER TABLE games ADD COLUMN origin TEXT REFERENCES games ON DELETE CASCADE;
ALTER TABLE games ADD COLUMN maker INTEGER REFERENCES players ON DELETE CASCADE;
CREATE INDEX sandboxes_by_origin ON games (origin) WHERE origin IS NOT NULL;
CREATE INDEX sandboxes_by_maker ON games (maker) WHERE maker IS NOT NULL;
CREATE INDEX sandboxes_by_age ON games (created_at) WHERE origin IS NOT NULL;
