-- +goose Up
CREATE TABLE games (
	id           TEXT PRIMARY KEY,
	setup        BLOB NOT NULL,
	listed_until INTEGER NOT NULL DEFAULT 0 -- Unix seconds
) STRICT;

CREATE INDEX games_listed ON games (listed_until) WHERE listed_until > 0;

CREATE TABLE entries (
	game TEXT NOT NULL,
	log  INTEGER NOT NULL, -- 0 moves, 1 seats, 2 chat
	seq  INTEGER NOT NULL,
	body BLOB NOT NULL,
	PRIMARY KEY (game, log, seq)
) STRICT;
