package cli

import (
	"strings"
	"testing"
	"time"
)

func TestRetentionPeriodParsesCommonForms(t *testing.T) {
	for text, expected := range map[string]time.Duration{
		"30d": 30 * day, "720h": 30 * day, "2w": 14 * day, "1d12h": 36 * time.Hour, "1.5d": 36 * time.Hour, "30 Days": 30 * day, "30D": 30 * day,
		"1 week 2 days": 9 * day, "6mo": 180 * day, "1y": 365 * day, "1h30m": 90 * time.Minute, "500ms": 500 * time.Millisecond, "2s": 2 * time.Second,
	} {
		var actual retentionPeriod
		if err := actual.UnmarshalText([]byte(text)); err != nil || time.Duration(actual) != expected {
			t.Errorf("%q parsed as %v, %v; expected %v", text, time.Duration(actual), err, expected)
		}
	}
}

func TestPruneRejectsInvalidDuration(t *testing.T) {
	database := t.TempDir() + "/games.db"
	for _, text := range []string{"", "0", "0d", "-1h", "30", "d", "6M", "1,5d", "1d-1h", "30dx", "1e3h", "300y", "99999999999999999999d"} {
		if _, output, status := runCommand(t, "", "prune", "--db", database, "--older-than", text); status != 2 || !strings.Contains(output, "--older-than") {
			t.Errorf("%q exited with status %d and printed %q, expected a usage error", text, status, output)
		}
	}
	if _, output, status := runCommand(t, "", "prune", "--db", database); status != 2 || !strings.Contains(output, "--older-than") {
		t.Errorf("no duration exited with status %d and printed %q, expected a usage error", status, output)
	}
}
