CREATE TABLE leagues (
    id        TEXT PRIMARY KEY,
    title     TEXT NOT NULL,
    organiser INTEGER REFERENCES players ON DELETE SET NULL,
    kind      TEXT NOT NULL,
    options   TEXT NOT NULL,
    pace      TEXT NOT NULL,
    -- Whether its games are public.
    listed    INTEGER NOT NULL,
    rounds    INTEGER NOT NULL
) STRICT;
CREATE INDEX leagues_by_organiser ON leagues (organiser);

CREATE TABLE league_members (
    id         TEXT PRIMARY KEY,
    league     TEXT NOT NULL REFERENCES leagues ON DELETE CASCADE,
    player     INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    name       TEXT NOT NULL,
    -- 'playing', 'withdrawn' or 'removed'. Whoever has gone keeps their points.
    membership TEXT NOT NULL,
    UNIQUE (league, player)
) STRICT;
CREATE INDEX league_members_by_player ON league_members (player);

-- Who was drawn for each seat of a league's games.
CREATE TABLE pairings (
    league TEXT NOT NULL REFERENCES leagues ON DELETE CASCADE,
    round  INTEGER NOT NULL,
    game   TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    seat   INTEGER NOT NULL,
    player INTEGER REFERENCES players ON DELETE SET NULL,
    PRIMARY KEY (game, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX pairings_by_league ON pairings (league);
CREATE INDEX pairings_by_player ON pairings (player);
