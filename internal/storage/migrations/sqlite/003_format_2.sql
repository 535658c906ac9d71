-- +goose Up
-- No table changes. Entries may be of stored format 2, which has message codes and no default names. An older baize would show them
-- without their text, and this version number makes it refuse the database.
SELECT 1;
