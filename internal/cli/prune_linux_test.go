package cli

import (
	"bytes"
	"net/http"
	"path/filepath"
	"testing"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/testing/storagetest"
)

func TestPruneDeletesInactiveGamesWhileServerRuns(t *testing.T) {
	t.Parallel()
	storagetest.RunOnEachBackend(t, func(t *testing.T, database string) {
		source := createVersion1Database(t, 1)
		executeSQL(t, source, `UPDATE games SET setup = CAST(replace(CAST(setup AS TEXT), '2027-01-02T', '2020-01-02T') AS BLOB);
			UPDATE entries SET body = CAST(replace(CAST(body AS TEXT), '2027-01-02T', '2020-01-02T') AS BLOB)`)
		expectExit(t, newProcess(t, "restore", source, "--db", database), 0, "Games restored: 1")
		server := startServer(t, newServeProcess(t, database))
		oldRecord := bytes.ReplaceAll(readBytes(t, filepath.Dir(version1Backup)+"/record.json"), []byte(`"2027-01-02T`), []byte(`"2020-01-02T`))
		importedGame := parseJSON[api.CreateGameResponse](t, string(server.expectStatus(http.StatusCreated, http.MethodPost, "/api/records", string(bytes.TrimSpace(oldRecord)))))
		unplayedGame := server.createGame()
		server.expectStatus(http.StatusOK, http.MethodGet, "/api/games/"+version1Game, "") // The server has the game in memory.

		listing := version1Game + "\tlast active 2020-01-02T16:20:15Z\tmoves: 8\n"
		expectExit(t, newProcess(t, "prune", "--db", database, "--older-than", "30d", "--dry-run"), 0, listing+"Games that would be deleted: 1\n")
		expectRowCount(t, database, "games", 3)
		expectExit(t, newProcess(t, "prune", "--db", database, "--older-than", "30d"), 0, listing+"Games deleted: 1\n")
		server.expectStatus(http.StatusNotFound, http.MethodGet, "/api/games/"+version1Game, "")
		server.expectStatus(http.StatusOK, http.MethodGet, "/api/games/"+importedGame.ID, "")
		server.expectStatus(http.StatusOK, http.MethodGet, "/api/games/"+unplayedGame.ID, "")

		expectExit(t, newProcess(t, "prune", "--db", database, "--older-than", "1ms"), 0, "Games deleted: 2\n")
		expectRowCount(t, database, "entries", 0)
		server.createGame()
	})
}

func TestPruneWorksOnVersion1WithoutMigratingIt(t *testing.T) {
	t.Parallel()
	source := createVersion1Database(t, 210)
	executeSQL(t, source, `UPDATE games SET setup = CAST(replace(CAST(setup AS TEXT), '"created"', '"imported":true,"created"') AS BLOB) WHERE id = 'copy2';
		DELETE FROM entries WHERE log = 0 AND seq > 0`)
	expectUnchanged := snapshotDirectory(t, filepath.Dir(source))
	expectExit(t, newProcess(t, "prune", "--db", source, "--older-than=1h", "--dry-run"), 0, "Games that would be deleted: 209\n")
	expectExit(t, newProcess(t, "prune", "--db", source+".typo", "--older-than=1h"), 1, "no such file")
	expectUnchanged()
	storagetest.RunOnEachBackend(t, func(t *testing.T, database string) {
		expectExit(t, newProcess(t, "backup", "--db", source, database), 0, "Games copied: 210")
		expectExit(t, newProcess(t, "prune", "--db", database, "--older-than=1h"), 0, "Games deleted: 209\n")
		expectRowCount(t, database, "goose_db_version WHERE version_id > 1", 0)

		// Version 1 has no time of import, so the imported game's age counts from the migration.
		crashServer(t, database, 0)
		expectExit(t, newProcess(t, "prune", "--db", database, "--older-than=1h"), 0, "Games deleted: 0\n")
		expectExit(t, newProcess(t, "prune", "--db", database, "--older-than=1ms"), 0, "Games deleted: 1\n")
	})
}
