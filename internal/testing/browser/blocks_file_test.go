package browser

import (
	"testing"

	"github.com/baize-billiards/baize/internal/testing/servertest"
)

func TestFileDialogGuessesColumnsAgainForAnotherDecimalMark(t *testing.T) {
	t.Parallel()
	p := openDataBlock(t, servertest.StartServer(t).URL, Desktop)
	dropFile(p, writeTempFile(t, "pairs.csv", "1,5\n2,25\n3,75\n"))
	p.WaitForText("dialog .error", "ambiguous")
	p.SelectOption("[name=decimal]", "comma")
	p.WaitForText("dialog .preview", "2.25")
	p.SelectOption("[name=decimal]", "point")
	p.WaitForText("dialog .file-result", `"Column 2" as the value column`)
}
