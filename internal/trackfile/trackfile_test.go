package trackfile

import (
	"bytes"
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/baize-billiards/baize/fit"
	"github.com/baize-billiards/baize/internal/tabular"
	"github.com/baize-billiards/baize/physics"
)

var equivalentInputs = []string{
	"shot,ball,t,x,y\n5,white,0,1,0.5\n5,white,0.5,1.25,0.5\n",
	"Shot\tBall\tt (ms)\tx (mm)\ty [cm]\n5\twhite\t0\t1000\t50\n5\tWhite\t250\t\t\n5\twhite\t500\t1250\t50\n",
	`[{"shot":5,"ball":"white","t":0,"x":1,"y":0.5},{"shot":5,"ball":"white","t":0.5,"x":1.25,"y":0.5}]`,
	`{"id":5,"balls":{"white":{"t":[0,0.25,0.5],"x":[1,null,1.25],"y":[0.5,null,0.5]}}}`,
	`{"shots":[{"id":5,"flags":[],"balls":{"white":{"t":[0,0.5],"x":[1,1.25],"y":[0.5,0.5]}}}]}`,
	"shot,ball,t,x,y\n5,white,0 ms,100 cm,0.5 m\n5,white,500 ms,125 cm,0.5 m\n",
	"shot,ball,t,x,y\n,,[ms],mm,m\n5,white,0,1000,0.5\n5,white,500,1250,0.5\n",
}

func TestReadShotsGivesSameShotForEveryFormat(t *testing.T) {
	expected := []fit.Track{{Ball: "white", Samples: []fit.Sample{{T: 0, X: 1, Y: 0.5}, {T: 0.5, X: 1.25, Y: 0.5}}}}
	for i, text := range equivalentInputs {
		file, err := ReadShots(strings.NewReader(text), tabular.Options{})
		if err != nil || len(file.Shots) != 1 || string(file.Shots[0].ID) != "5" || !reflect.DeepEqual(file.Shots[0].Tracks, expected) {
			t.Fatalf("%s: got %+v and error %v, expected shot 5 with %+v", text, file, err, expected)
		}
		if skipsSample := i == 1 || i == 3 || i == 6; skipsSample != (len(file.Notes) == 1) {
			t.Errorf("%s: got notes %q, expected one only if a sample is skipped", text, file.Notes)
		}
	}
}

func TestReadShotsNormalizesBallNamesAndSortsTracks(t *testing.T) {
	file, err := ReadShots(strings.NewReader("shot,ball,t,x,y\n1,White.,0,1,1\n1,ｗｈｉｔｅ,1,2,1\n1,white,2,2,1\n1,red,0,2,0.5\n"), tabular.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if tracks := file.Shots[0].Tracks; len(tracks) != 2 || tracks[0].Ball != "red" || len(tracks[1].Samples) != 3 {
		t.Errorf("got %+v, expected red, then white with 3 samples", tracks)
	}
}

func TestReadShotsRejectsUnknownUnit(t *testing.T) {
	for _, text := range []string{"shot,ball,t (frames),x,y\n1,a,0,1,1\n", "shot,ball,t,x,y\n1,a,0 frames,1,1\n"} {
		if _, err := ReadShots(strings.NewReader(text), tabular.Options{}); err == nil || !strings.Contains(err.Error(), `unknown unit "frames"`) {
			t.Errorf("%q: got error %v, expected an unknown unit", text, err)
		}
	}
}

func TestFormatFileNamePreventsPathTraversal(t *testing.T) {
	if name := (TrackedShot{ID: []byte(`"../../é x"`)}).FormatFileName(); name != "é_x" {
		t.Errorf("got %q, expected é_x", name)
	}
}

func FuzzReadShotsReturnsFittableShotsOrError(f *testing.F) {
	for _, text := range equivalentInputs {
		f.Add(text)
	}
	table, _ := physics.StandardTable("carom")
	f.Fuzz(func(t *testing.T, text string) {
		file, err := ReadShots(strings.NewReader(text), tabular.Options{})
		if err != nil {
			return
		}
		for _, shot := range file.Shots {
			if result, err := fit.EstimateStroke(table, shot.Recording, fit.MinSimulations); !shot.ID.IsValid() || err == nil && !(result.RMSE >= 0) {
				t.Fatalf("shot %s: %+v", shot.ID, result)
			}
		}
	})
}

func TestReadShotsSkipsCodeFenceAndNormalizesCueName(t *testing.T) {
	const shot = `{"cue":" White. ","balls":{"white":{"t":[0,1],"x":[1,2],"y":[1,1]}}}`
	for _, text := range []string{"```json\n" + shot + "\n```\n", "// club night\n" + `{"shots":[` + shot + "]}"} {
		file, err := ReadShots(strings.NewReader(text), tabular.Options{})
		if err != nil || len(file.Shots) != 1 || file.Shots[0].Struck != "white" {
			t.Errorf("%q: got %+v and error %v, expected one shot with white struck", text, file, err)
		}
	}
}

func TestReadShotsRejectsSetsFromDifferentTables(t *testing.T) {
	const text = `{"table_length_m":2.54,"shots":[{}]}` + "\n" + `{"table_length_m":2.84,"shots":[{}]}`
	if _, err := ReadShots(strings.NewReader(text), tabular.Options{}); err == nil || !strings.Contains(err.Error(), "line 2: the table's size differs") {
		t.Errorf("got error %v, expected a table size mismatch on line 2", err)
	}
}

func TestReadShotsAllocatesLinearlyInShotCount(t *testing.T) {
	table, _ := physics.StandardTable("carom")
	for header, shotFormat := range map[string]string{
		"shot,ball,time,x,y\n": "%d,a,0,1,1\n%[1]d,a,0.1,1.1,1\n%[1]d,a,0.2,1.2,1\n",
		"":                     `{"id":%d,"balls":{"a":{"t":[0,0.1,0.2],"x":[1,1.1,1.2],"y":[1,1,1]}}}` + "\n",
	} {
		var allocated [2]uint64
		for i, shotCount := range []int{1_000, 10_000} {
			text := []byte(header)
			for id := range shotCount {
				text = fmt.Appendf(text, shotFormat, id)
			}
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			file, err := ReadShots(bytes.NewReader(text), tabular.Options{})
			if err != nil || len(file.Shots) != shotCount {
				t.Fatalf("%q: %v", header, err)
			}
			_ = file.CheckTable(table)
			runtime.ReadMemStats(&after)
			allocated[i] = after.TotalAlloc - before.TotalAlloc
		}
		if t.Logf("%q: %d bytes", header, allocated); allocated[1] > 14*allocated[0] {
			t.Errorf("%q: got %d bytes for 10,000 shots, expected at most 14 × the %d for 1,000", header, allocated[1], allocated[0])
		}
	}
}
