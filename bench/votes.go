package main

import (
	"fmt"
	"strconv"
	"time"
)

func (b *bench) votes() result {
	crowd, rounds := b.many(1000), b.many(15)
	ours, bare := b.roundtrip(b.folder()), b.bare()
	l := b.lecture(ours, crowd)
	b.openConsole(l)
	bareStudents := make([]*visitor, crowd)
	for i, student := range l.students {
		bareStudents[i] = bare.visitor()
		bareStudents[i].header = student.header.Clone()
		b.afterwards(student.leave)
		b.afterwards(bareStudents[i].leave)
	}
	round, acknowledged := 0, 0
	allVote := func(students []*visitor, path string) time.Duration {
		time.Sleep(300 * time.Millisecond)
		return atOnce(crowd, func(i int) { students[i].post(path, fields{"round": round, "chosen": []int{i % 3}}) }).percentile(99)
	}
	took, baseline := inTurns(rounds, func() time.Duration {
		l.move(fields{"move": "ask", "ask": fmt.Sprint("Question ", round+1), "options": "This\nThat\nNeither"})
		socket, screen := l.sit(l.students[0])
		_ = socket.Close()
		round, acknowledged = must(strconv.Atoi(find(string(screen), `data-round=\\"(\d+)`))), acknowledged+crowd
		return allVote(l.students, "/api/classes/"+l.code+"/vote")
	}, func() time.Duration { return allVote(bareStudents, "/vote") })
	ours.kill()
	return result{What: fmt.Sprintf("%d students vote at once", crowd), Figures: []figure{
		milliseconds(fmt.Sprintf("p99, median of %d rounds", rounds), took).besideTime(baseline).atMost(1.5),
		amount(fmt.Sprintf("lost of %d, after kill -9", acknowledged), float64(acknowledged-ours.count(`SELECT count(*) FROM votes`)),
			"").atMost(0),
	}}
}
