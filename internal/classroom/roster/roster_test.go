package roster_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"roundtrip/internal/classroom/roster"
	"roundtrip/internal/testkit"
)

const clean = "Name,ID number,Email\n\"Müller, Zoë\",00123,zoe@example.org\nSam Lee,00124,sam@example.org\n"

func TestFilesAsPeopleSaveThemReadLikeCleanOnes(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	separated := func(by string) string {
		return strings.ReplaceAll("Name|ID number|Email\nMüller, Zoë|00123|zoe@example.org\nSam Lee|00124|sam@example.org", "|", by)
	}
	want := []roster.Entry{{Name: "Müller, Zoë", Number: "00123", Email: "zoe@example.org"}, {Name: "Sam Lee", Number: "00124", Email: "sam@example.org"}}
	for name, text := range map[string]string{
		"clean": clean, "BOM": "\ufeff" + clean, "UTF-16": utf16, "CRLF": strings.ReplaceAll(clean, "\n", "\r\n"),
		"semicolons": separated(";"), "tabs": separated("\t"), "Excel's hint": "sep=;\n" + separated(";"), "spaces": separated(" ; "),
		"a title": "Agents, spring term\n\n" + clean, "a title like a header": "Students\n" + clean,
		"capitals": strings.Replace(clean, "Name,ID number,Email", "NAME,id_NUMBER,E-Mail", 1), "empty rows": strings.ReplaceAll(clean, "\n", ",,\n,,\n\n"),
		"a total": clean + "Total,2\n", "the header again": clean + "Name,ID number,Email\n", "fences": "```csv\n" + clean + "```\n",
		"protected zeros": strings.Replace(clean, "00123", `="00123"`, 1),
	} {
		if got, err := roster.Read([]byte(text), ""); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: %v, %v", name, got, err)
		}
	}
}

func TestEachKindOfListGivesItsStudents(t *testing.T) {
	for text, want := range map[string]roster.Entry{
		"Student,ID,SIS User ID,SIS Login ID,Section,Essay (12)\n,,,,,Manual Posting\n    Points Possible,,,,,10\n\"Lee, Sam\",7,0012,sl,A,9\n\"Student, Test\",8,,x,A,\n": {
			Name: "Lee, Sam", CanvasID: "7", Number: "0012", Login: "sl", Section: "A"},
		"\"First name\",Surname,\"ID number\",Institution,\"Email address\"\nSam,Lee,,,s@example.org": {Name: "Sam Lee", Email: "s@example.org"},
		"Student,ID,Section\nPoints Possible,,\nSam Lee,7,A":                                          {Name: "Sam Lee", CanvasID: "7", Section: "A"},
		"Name,First name,NetID\nLee,Sam,sl":                                                           {Name: "Sam Lee", Login: "sl"},
		"Name\nLee, Sam\n":                                                                            {Name: "Lee, Sam"},
		"Sam Lee\n":                                                                                   {Name: "Sam Lee"},
	} {
		if got, err := roster.Read([]byte(text), ""); err != nil || len(got) != 1 || got[0] != want {
			t.Errorf("%q: %v, %v", text, got, err)
		}
	}
}

func TestAnAmbiguousFileNamesItsCause(t *testing.T) {
	for text, cause := range map[string]string{
		"Lee,Sam\nRoy,Ana":              "no header",
		"Name,Student\na,b":             `both "Name" and "Student"`,
		"Name,ID\na,1\nb,1":             "lines 2 and 3 have the same id 1",
		"Name,ID\nLee, Sam,1":           "line 2 has more columns",
		"Name,ID\n,1":                   "line 2 has no name",
		"Name,ID\na,1.23E+11":           "rounded the id",
		"Name,ID\n\"Sam,1\nAna Roy,2\n": "closing quote",
		"Name,ID\n":                     "this one has 0",
		"PK\x03\x04":                    "save it as CSV",
	} {
		if _, err := roster.Read([]byte(text), ""); err == nil {
			t.Errorf("%q was taken", text)
		} else {
			testkit.Holds(t, err.Error(), cause)
		}
	}
}

func TestACodePageIsPickedAndNeverGuessed(t *testing.T) {
	for name, test := range map[string]struct {
		encoding.Encoding
		student string
	}{
		"windows-1252": {charmap.Windows1252, "Zoë Müller"}, "windows-1251": {charmap.Windows1251, "Жанна Образцова"},
		"shift_jis": {japanese.ShiftJIS, "見本 花子"},
	} {
		file, err := test.NewEncoder().Bytes([]byte("Name,ID\nAda,1\n" + test.student + ",2\n"))
		testkit.Must(t, err)
		if _, err := roster.Read(file, ""); !errors.Is(err, roster.WrongEncoding{Line: 3, Name: "UTF-8"}) {
			t.Errorf("%s, read as UTF-8: %v", name, err)
		}
		if entries, err := roster.Read(file, name); err != nil || entries[1].Name != test.student {
			t.Errorf("%s: %v, %v", name, entries, err)
		}
		if !slices.ContainsFunc(roster.Readings(file), func(r roster.Reading) bool { return r.Encoding == name && r.Sample == test.student }) {
			t.Errorf("%s is not offered: %v", name, roster.Readings(file))
		}
	}
}
