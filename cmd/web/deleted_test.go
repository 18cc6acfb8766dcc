package main

import (
	"net/http"
	"testing"

	"roundtrip/internal/testkit"
)

func TestPagesKeepAGradeAndDropTheLinkToItsDeletedRun(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	room := s.instructor().openClass()
	student := s.visitor()
	room.admit(student, "Ada Example")
	const lab = "/api/lessons/who-owns-tools/labs/model-seat"
	id := idIn(student.call(http.StatusCreated, http.MethodPost, lab, fields{}))
	student.post("/api/runs/"+id+"/input", fields{"at": student.await(id).last().Seq, "say": "No idea."})
	student.await(id)
	student.post(lab, fields{"run": id})
	const labPage = "/lessons/who-owns-tools/model-seat"
	understanding := "/teach/classes/" + room.code + "/understood?lesson=who-owns-tools"
	testkit.Holds(t, student.get(labPage), "/runs/"+id)
	testkit.Holds(t, room.get(understanding), "/runs/"+id)

	student.post("/api/runs/"+id+"/delete", fields{})
	pages := student.get(labPage) + room.get(understanding)
	testkit.Lacks(t, pages, "/runs/"+id, `href="/runs/?`)
	testkit.Holds(t, pages, "Not yet.", "Its run was deleted.", "Not passed")
}
