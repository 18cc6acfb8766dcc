package studio

import (
	"context"

	"roundtrip/internal/authoring"
	"roundtrip/internal/authoring/editor"
	"roundtrip/internal/authoring/library"
)

// Edited is a draft after an edit.
type Edited struct {
	authoring.Draft
	Added  []string          // the path of what the edit added, if anything
	Before map[string]string // the texts of the files that it changed, for Undo
}

// Edit saves one change, even one that breaks the lesson.
func (s Studio) Edit(ctx context.Context, draft authoring.Draft, revision int, edit editor.Edit) (edited Edited, err error) {
	if revision != draft.Revision {
		return edited, library.ErrStale
	}
	e := editor.Editor{Files: draft.Files, Sandbox: s.Sandbox}
	if edited.Added, err = e.Apply(ctx, edit); err != nil {
		return edited, err
	}
	var reasonToKeep string
	edited.Before, reasonToKeep = editor.Replaced(draft.Files, e.Files)
	edited.Draft, err = s.Library.Save(ctx, draft, e.Files, reasonToKeep)
	return edited, err
}

// Image is a picture for one page.
type Image struct {
	Page, Name, Alt string
	Data            []byte
}

// AddImage stores a picture, and shows it on its page.
func (s Studio) AddImage(ctx context.Context, draft authoring.Draft, image Image) error {
	e := editor.Editor{Files: draft.Files}
	if err := e.AddImage(image.Page, image.Name, image.Alt, image.Data); err != nil {
		return err
	}
	_, err := s.Library.Save(ctx, draft, e.Files, "")
	return err
}

// Replace puts a zip file in the draft's place, and keeps the draft as a version.
func (s Studio) Replace(ctx context.Context, draft authoring.Draft, zip []byte) error {
	files, _, err := authoring.ReadZip(zip)
	if err == nil {
		_, err = s.Library.Save(ctx, draft, files, "The draft, before an upload")
	}
	return err
}
