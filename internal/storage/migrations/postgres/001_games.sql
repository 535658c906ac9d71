-- +goose Up
CREATE TABLE games (
	id           text COLLATE "C" PRIMARY KEY,
	setup        bytea NOT NULL,
	listed_until bigint NOT NULL DEFAULT 0 -- Unix seconds
);

CREATE INDEX games_listed ON games (listed_until) WHERE listed_until > 0;

CREATE TABLE entries (
	game text COLLATE "C" NOT NULL,
	log  smallint NOT NULL, -- 0 moves, 1 seats, 2 chat
	seq  integer NOT NULL,
	body bytea NOT NULL,
	PRIMARY KEY (game, log, seq)
);
