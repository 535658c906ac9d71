package httpserver_test

import (
	"net/http"
	"testing"

	"github.com/baize-billiards/baize/internal/testing/servertest"
)

func TestDataFileReportsGuessedColumnsAndAmbiguousCommas(t *testing.T) {
	s := servertest.StartServer(t)
	const path = "/api/blocks/file"
	s.Post(path, "Entity,Year,Rate\nPeru,2021,5\nChad,2021,7\n").ExpectStatus(http.StatusOK, `"values":[5,7]`, `"notes":["guessed \"Rate\" as the value column`)
	s.Post(path, "1,5\n2,25\n").ExpectStatus(http.StatusOK, `"ambiguous":true`)
	s.Post(path+"?decimal=comma", "1,5\n2,25\n").ExpectStatus(http.StatusOK, `"values":[1.5,2.25]`)
}
