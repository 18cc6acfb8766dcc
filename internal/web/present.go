package web

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"

	"github.com/a-h/templ"
	"github.com/gorilla/websocket"
	"github.com/labstack/echo/v4"

	"roundtrip/internal/class"
	"roundtrip/internal/classroom/lecture"
	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/stage"
	"roundtrip/views"
)

type presenter = lecture.Presenter

func (s *Server) lectures() lecture.Store { return lecture.Store{DB: s.DB} }

func (s *Server) presenter(c echo.Context, room class.Classroom) (*presenter, error) {
	p := &presenter{Store: s.lectures(), Runner: s.Runner, Lessons: s.lessonsOf(c, room), Class: room.Code, Owner: room.Owner}
	return p, p.Load(c.Request().Context())
}

// move makes one change to a lecture, and tells every screen.
func (s *Server) move(c echo.Context, room class.Classroom, change func(*presenter) error) error {
	seats := s.hall.Room(room.Code)
	seats.Moving.Lock()
	defer seats.Moving.Unlock()
	// The class must hear of a move even if the presenter's own connection drops.
	c.SetRequest(c.Request().WithContext(context.WithoutCancel(c.Request().Context())))
	p, err := s.presenter(c, room)
	if err != nil {
		return err
	}
	defer seats.Moved.Ring()
	refused := change(p)
	parts, err := s.drawScreen(c, room, views.Follower)
	if err != nil {
		return errors.Join(refused, err)
	}
	message, err := websocket.NewPreparedMessage(websocket.TextMessage, jsontext.Encode(echo.Map{"parts": parts}))
	seats.Screen.Store(message)
	return cmp.Or(refused, err)
}

func (s *Server) present(c echo.Context, room class.Classroom) error {
	var form struct {
		Move    string `json:"move" form:"move"`
		Lecture string `json:"lecture" form:"lecture"`
		Item    int    `json:"item" form:"item"`
		Ask     string `json:"ask" form:"ask"`
		Options string `json:"options" form:"options"`
		Hands   []int  `json:"hands" form:"hands"`
	}
	if err := bind(c, &form); err != nil {
		return err
	}
	err := s.move(c, room, func(p *presenter) error {
		switch ctx := c.Request().Context(); {
		case form.Move == "start":
			chosen, err := p.Find(ctx, room.Owner, form.Lecture)
			if err != nil {
				return err
			}
			return p.Start(ctx, chosen)
		case p.Show == nil:
			return lecture.Refusal("no lecture is under way")
		case form.Move == "end":
			return p.End(ctx)
		case form.Move == "go":
			return p.GoTo(ctx, form.Item)
		case form.Move == "hands":
			return p.CountHands(ctx, form.Hands)
		case form.Move == "ask":
			poll, err := lecture.MakePoll(form.Ask, form.Options)
			if err != nil {
				return err
			}
			return p.Ask(ctx, poll)
		default:
			moves := p.Moves()
			if at := slices.IndexFunc(moves, func(move lecture.Move) bool { return move.Name == form.Move }); at >= 0 {
				return moves[at].Do(ctx)
			}
			return lecture.Refusal("that cannot be done at this point of the lecture")
		}
	})
	return seeOther(c, views.ClassPath(room, map[bool]string{true: "lectures", false: "present"}[form.Move == "end"]), err)
}

// drawScreen renders the parts of one kind of screen, as the lecture stands.
func (s *Server) drawScreen(c echo.Context, room class.Classroom, role views.Role) (parts map[string]string, err error) {
	ctx := c.Request().Context()
	live := views.Live{Role: role, Room: room}
	if live.Presenter, err = s.presenter(c, room); err != nil {
		return nil, err
	}
	if role != views.Follower {
		live.Reach, live.Following = s.reach(c, room), int(s.hall.Room(room.Code).Following.Load())
	}
	if live.Run != nil {
		seen := live.Seen()
		builder, err := stage.NewBuilder(seen, live.Guide, stage.WindowStart(seen, live.Step))
		if err != nil {
			return nil, err
		}
		live.Stage = &views.Stage{Setup: seen.Setup, Step: len(seen.Steps), Frames: slices.Collect(builder.Through(live.Step))}
	}
	return renderAll(ctx, live.Parts())
}

func renderAll(ctx context.Context, components map[string]templ.Component) (rendered map[string]string, err error) {
	rendered = map[string]string{}
	for name, component := range components {
		if rendered[name], err = html(ctx, component); err != nil {
			return nil, err
		}
	}
	return rendered, nil
}

func (s *Server) presenterPage(role views.Role) classHandler {
	return func(c echo.Context, room class.Classroom) error {
		return page(c, http.StatusOK, views.LivePage(s.site(c), room, role))
	}
}

func (s *Server) followPage(c echo.Context, room class.Classroom, _ class.Student) error {
	return page(c, http.StatusOK, views.LivePage(s.site(c), room, views.Follower))
}

// vote leaves it to the store to find the student, since a whole hall comes through here at once.
func (s *Server) vote(c echo.Context) error {
	var ballot lecture.Ballot
	if err := bind(c, &ballot); err != nil {
		return err
	}
	code := class.TidyCode(c.Param("code"))
	if err := s.lectures().Vote(c.Request().Context(), code, ownerOf(c), ballot); err != nil {
		return err
	}
	s.hall.Room(code).Counted.Ring()
	return c.JSON(http.StatusOK, ballot)
}
