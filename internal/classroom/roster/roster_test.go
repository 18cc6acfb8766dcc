package roster_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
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
	want := []roster.Entry{
		{Name: "Müller, Zoë", Number: "00123", Email: "zoe@example.org"},
		{Name: "Sam Lee", Number: "00124", Email: "sam@example.org"},
	}
	for name, text := range map[string]string{
		"clean": clean, "BOM": "\ufeff" + clean, "UTF-16": utf16, "CRLF": strings.ReplaceAll(clean, "\n", "\r\n"),
		"semicolons": separated(";"), "tabs": separated("\t"), "Excel's hint": "sep=;\n" + separated(";"), "spaces": separated(" ; "),
		"a title": "Agents, spring term\n\n" + clean, "a title like a header": "Students\n" + clean,
		"capitals": strings.Replace(clean, "Name,ID number,Email", "NAME,id_NUMBER,E-Mail", 1), "empty rows": strings.ReplaceAll(clean, "\n", ",,\n,,\n\n"),
		"a total": clean + "Total,2\n", "the header again": clean + "Name,ID number,Email\n", "fences": "```csv\n" + clean + "```\n",
		"protected zeros": strings.Replace(clean, "00123", `="00123"`, 1),
	} {
		if got, err := read([]byte(text), ""); err != nil || !slices.Equal(got, want) {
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
		"Lee, Sam\n":                                                                                  {Name: "Lee, Sam"},
		"Nachname;Vorname;Matrikel-Nr.\nLee;Sam;71":                                                   {Name: "Sam Lee", Number: "71"},
		"Nom;Prénom;Numéro étudiant\nLee;Sam;71":                                                      {Name: "Sam Lee", Number: "71"},
		"Apellidos,Nombre,Correo electrónico\nLee,Sam,s@example.org":                                  {Name: "Sam Lee", Email: "s@example.org"},
		"学籍番号,氏名,メールアドレス\n71,見本 花子,h@example.org":                                                     {Name: "見本 花子", Number: "71", Email: "h@example.org"},
		"Sam Lee\n": {Name: "Sam Lee"},
	} {
		if got, err := read([]byte(text), ""); err != nil || len(got) != 1 || got[0] != want {
			t.Errorf("%q: %v, %v", text, got, err)
		}
	}
}

func TestAnAmbiguousFileNamesItsCause(t *testing.T) {
	for text, cause := range map[string]string{
		"Lee,Sam\nRoy,Ana":                   "no header",
		"Name,Student\na,b":                  `both "Name" and "Student"`,
		"Name,ID\na,1\nb,1":                  "lines 2 and 3 have the same id 1",
		"Name,ID\nLee, Sam,1":                "line 2 has more columns",
		"Name,ID\n,1":                        "line 2 has no name",
		"Name,ID\na,1.23E+11":                "rounded the id",
		"Name,ID\n\"Sam,1\nAna Roy,2\n":      "closing quote",
		"Name,ID\n":                          "this one has 0",
		"PK\x03\x04":                         "cannot be read as an .xlsx",
		"Name,Kennung\nSam,20417\nAna,20418": `"Kennung" looks like student ids`,
	} {
		if _, err := read([]byte(text), ""); err == nil {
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
		if _, err := read(file, ""); !errors.Is(err, roster.WrongEncoding{Line: 3, Name: "UTF-8"}) {
			t.Errorf("%s, read as UTF-8: %v", name, err)
		}
		if entries, err := read(file, name); err != nil || entries[1].Name != test.student {
			t.Errorf("%s: %v, %v", name, entries, err)
		}
		if !slices.ContainsFunc(roster.Readings(file), func(r roster.Reading) bool { return r.Encoding == name && r.Sample == test.student }) {
			t.Errorf("%s is not offered: %v", name, roster.Readings(file))
		}
	}
}

func read(data []byte, encoding string) ([]roster.Entry, error) {
	table, err := roster.Open(data, encoding)
	if err != nil {
		return nil, err
	}
	return table.Entries()
}

func TestTheInstructorSaysWhatUnknownColumnsHold(t *testing.T) {
	want := []roster.Entry{{Name: "Sam Lee", Number: "0071"}, {Name: "Ana Roy", Number: "0072"}}
	for _, text := range []string{"Soyadı;Adı;Öğrenci no\nLee;Sam;0071\nRoy;Ana;0072", "Lee,Sam,0071\nRoy,Ana,0072"} {
		table, err := roster.Open([]byte(text), "")
		testkit.Must(t, err)
		if _, err := table.Entries(); err == nil || !table.HeaderInDoubt() {
			t.Errorf("%q was read without a question", text)
		}
		table, err = table.WithColumns([]roster.Meaning{roster.LastName, roster.FirstName, roster.Number})
		testkit.Must(t, err)
		if got, err := table.Entries(); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: %v, %v", text, got, err)
		}
	}
}

func TestAWorkbookIsReadAsItsCellsAreShown(t *testing.T) {
	book := excelize.NewFile()
	zeros, err := book.NewStyle(&excelize.Style{CustomNumFmt: new("000000")})
	testkit.Must(t, errors.Join(err,
		book.SetSheetRow("Sheet1", "A1", &[]any{"Spring term"}),
		book.SetSheetRow("Sheet1", "B3", &[]any{"Name", "Student ID"}),
		book.SetSheetRow("Sheet1", "B4", &[]any{"Zoë Müller", 71}),
		book.SetSheetRow("Sheet1", "B5", &[]any{"Sam Lee", 202600000072}),
		book.SetCellStyle("Sheet1", "C4", "C4", zeros)))
	file, err := book.WriteToBuffer()
	testkit.Must(t, err)
	want := []roster.Entry{{Name: "Zoë Müller", Number: "000071"}, {Name: "Sam Lee", Number: "202600000072"}}
	if got, err := read(file.Bytes(), ""); err != nil || !slices.Equal(got, want) {
		t.Errorf("%v, %v", got, err)
	}

	_, err = book.NewSheet("Last year")
	testkit.Must(t, errors.Join(err, book.SetSheetCol("Last year", "A1", &[]any{"Name", "Ana Roy"})))
	file, err = book.WriteToBuffer()
	testkit.Must(t, err)
	if _, err := read(file.Bytes(), ""); err == nil || !strings.Contains(err.Error(), "several sheets") {
		t.Errorf("of two rosters in one workbook: %v", err)
	}
}
