-- +goose Up
-- When the game entered this database, in Unix milliseconds. Only imported games need it: their own times are the record's.
ALTER TABLE games ADD COLUMN stored_at INTEGER NOT NULL DEFAULT 0;

UPDATE games SET stored_at = CAST(unixepoch('subsec') * 1000 AS INTEGER) WHERE instr(CAST(setup AS TEXT), '"imported":true');

-- The games of an import in progress. They have entries, and no row in games yet.
CREATE TABLE staged_games (id TEXT PRIMARY KEY) STRICT;

-- Version 1 could leave the entries of a failed import.
DELETE FROM entries WHERE game IN (SELECT game FROM entries EXCEPT SELECT id FROM games);
