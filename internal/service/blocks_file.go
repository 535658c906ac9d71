package service

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/tabular"
	"github.com/baize-billiards/baize/locale"
)

// ParseDataFile builds a data set for Data Block from a user's file. It formats the labels and notes in language as it goes, because a file
// may have 100,000 of each.
func ParseDataFile(file io.Reader, request api.DataFileRequest, language *locale.Language) (api.DataFileResponse, error) {
	table, err := tabular.ReadTable(file, tabular.Options{Decimal: request.Decimal, Encoding: request.Encoding, Language: language})
	if errors.Is(err, tabular.ErrTooLarge) {
		return api.DataFileResponse{}, api.NewError(api.CodeTooLarge, err)
	} else if err != nil {
		return api.DataFileResponse{}, err
	}
	labelIndex, valueIndex, err := parseColumnIndices(table, request)
	if err != nil {
		return api.DataFileResponse{}, err
	}
	dataset, err := table.ExtractDataset(labelIndex, valueIndex)
	response := api.DataFileResponse{Columns: table.Columns, LabelIndex: labelIndex, ValueIndex: valueIndex, LegacyEncoding: table.IsLegacyEncoding, Notes: table.Notes}
	if err != nil {
		response.Problem = locale.Text{locale.DescribeError(err)}
		_, response.Ambiguous = errors.AsType[*tabular.AmbiguousNumberError](err)
		return response, nil
	}
	set := &api.DataSet{
		Digest: computeDigest(dataset.Entries), Name: locale.Text{locale.NewVerbatim(table.Columns[valueIndex])}, Unit: locale.Text{locale.NewVerbatim(dataset.Unit)},
	}
	for i, entry := range dataset.Entries {
		if number := dataset.RowNumbers[i]; number > 0 {
			entry.Label = language.Format(locale.NewMessage("data.default_label", "number", number))
		}
		set.Labels, set.Values = append(set.Labels, entry.Label), append(set.Values, entry.Value)
	}
	set.Ranks, set.Logarithmic = computeRanks(set.Values)
	response.Set, response.SkippedRows = set, dataset.Skipped
	return response, nil
}

// parseColumnIndices returns the indices that request gives, or guesses both if it gives neither.
func parseColumnIndices(table *tabular.Table, request api.DataFileRequest) (labelIndex, valueIndex int, err error) {
	labelIndex, labelErr := strconv.Atoi(request.Label)
	valueIndex, valueErr := strconv.Atoi(request.Value)
	switch {
	case request.Label == "" && request.Value == "":
		return table.SelectColumns("", "")
	case labelErr != nil || valueErr != nil:
		err = errors.New("give both label and value, as 0-based column indices, or neither")
	case labelIndex < -1 || valueIndex < 0 || max(labelIndex, valueIndex) >= len(table.Columns):
		err = fmt.Errorf("label is %d and value is %d; the column indices are from 0 to %d", labelIndex, valueIndex, len(table.Columns)-1)
	}
	return labelIndex, valueIndex, err
}

// computeDigest identifies entries by their content. Browsers store best scores under it, so its input format is fixed.
func computeDigest(entries []tabular.Entry) string {
	var content []byte
	for _, entry := range entries {
		content = fmt.Appendf(content, "%d:%s%016x", len(entry.Label), entry.Label, math.Float64bits(entry.Value))
	}
	digest := sha256.Sum256(content)
	return hex.EncodeToString(digest[:])
}

// ReadDataSetEntries returns the rows that `baize dataset` prints, and its notes about the guesses, the unit and the skipped rows.
func ReadDataSetEntries(file io.Reader, request api.DataFileRequest) (entries []tabular.Entry, notes []string, err error) {
	headerNames := slices.DeleteFunc([]string{request.Label, request.Value}, func(name string) bool { return name == "" })
	table, err := tabular.ReadTable(file, tabular.Options{Decimal: request.Decimal, Encoding: request.Encoding, HeaderNames: headerNames})
	if err != nil {
		return nil, nil, err
	}
	labelIndex, valueIndex, err := table.SelectColumns(request.Label, request.Value)
	if err != nil {
		return nil, nil, err
	}
	dataset, err := table.ExtractDataset(labelIndex, valueIndex)
	if notes = table.Notes; dataset.Unit != "" {
		notes = append(notes, fmt.Sprintf("every number is followed by %.60q, which is left off", dataset.Unit))
	}
	return dataset.Entries, append(notes, dataset.Skipped...), err
}
