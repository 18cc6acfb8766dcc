package roster

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Meaning says what a column holds.
type Meaning string

// A column of any other kind is Unused.
const (
	FullName  Meaning = "name"
	FirstName Meaning = "first_name"
	LastName  Meaning = "last_name"
	Number    Meaning = "id"
	CanvasID  Meaning = "canvas_id"
	Login     Meaning = "login"
	Email     Meaning = "email"
	Section   Meaning = "section"
	Unused    Meaning = "unused"
)

// Meanings lists them in the order in which a form offers them.
func Meanings() []Meaning {
	return []Meaning{Unused, FullName, FirstName, LastName, Number, CanvasID, Login, Email, Section}
}

// Label is the meaning in words.
func (m Meaning) Label() string {
	return map[Meaning]string{
		FullName: "Full name", FirstName: "First name", LastName: "Last name", Number: "Student id", CanvasID: "Canvas id",
		Login: "Login", Email: "E-mail address", Section: "Section", Unused: "Leave it out",
	}[m]
}

// titles are written as titleKey gives them. For any other title, the instructor says what the column holds.
var titles = map[Meaning]string{
	FullName: "student students name names fullname studentname firstnamelastname firstnamesurname vollstandigername nomcomplet " +
		"nombrecompleto nomecompleto volledigenaam naam namn navn nom nombre nome фио 姓名 氏名 名前 이름 성명",
	FirstName: "firstname givenname first forename vorname prenom voornaam fornamn fornavn etunimi imie имя 名",
	LastName: "lastname surname familyname last nachname familienname nomdefamille apellido apellidos cognome sobrenome apelido " +
		"achternaam efternamn etternavn efternavn sukunimi nazwisko фамилия 姓",
	Number: "sisuserid idnumber studentid studentnumber studentno matrikelnummer matrikelnr idnummer numeroetudiant " +
		"numerodidentification matricule matricula matricola numerodeid studentnummer numeralbumu 学号 學號 学籍番号 학번",
	Login: "sisloginid loginid login username netid benutzername anmeldename nomdutilisateur nombredeusuario gebruikersnaam логин",
	Email: "email emailaddress mail studentemail universityemail emailadresse emailadres courriel adressedecourriel correo " +
		"correoelectronico direcciondecorreo epost почта 邮箱 メールアドレス 이메일",
	Section: "section",
}

// titleKey keeps a title's letters and digits, in lower case and without accents.
// A separator stays, since it shows a row that was not split.
func titleKey(title string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == ',' || r == ';' || unicode.In(r, kanaMarks) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFD.String(title)))
}

var kanaMarks = &unicode.RangeTable{R16: []unicode.Range16{{Lo: 0x3099, Hi: 0x309A, Stride: 1}}}

// meaningsOf reads a header. A title such as "Name" or "ID" takes its meaning from the titles beside it.
func meaningsOf(header []string, fromCanvas bool) []Meaning {
	meanings, plainID := make([]Meaning, len(header)), -1
	for at, title := range header {
		key := titleKey(title)
		meanings[at] = Unused
		for meaning, known := range titles {
			if slices.Contains(strings.Fields(known), key) {
				meanings[at] = meaning
			}
		}
		if key == "id" {
			plainID = at
		}
		fromCanvas = fromCanvas || key == "sisuserid" || key == "sisloginid"
	}
	switch {
	case plainID >= 0 && fromCanvas:
		meanings[plainID] = CanvasID
	case plainID >= 0 && !slices.Contains(meanings, Number):
		meanings[plainID] = Number
	}
	hasFirst, hasLast := slices.Contains(meanings, FirstName), slices.Contains(meanings, LastName)
	switch name := slices.Index(meanings, FullName); {
	case name >= 0 && hasFirst && !hasLast:
		meanings[name] = LastName
	case name >= 0 && hasLast && !hasFirst:
		meanings[name] = FirstName
	}
	return meanings
}

func holdNames(meanings []Meaning) bool {
	return slices.Contains(meanings, FullName) || (slices.Contains(meanings, FirstName) && slices.Contains(meanings, LastName))
}
