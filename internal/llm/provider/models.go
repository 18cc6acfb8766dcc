package provider

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"
)

// Models asks the provider which model ids it has. That costs no tokens, and proves the address and the key.
func (c *Client) Models(ctx context.Context) ([]string, error) {
	const patience = 15 * time.Second
	ctx, cancel := context.WithTimeoutCause(ctx, patience, silence{length: patience})
	defer cancel()
	response, _, err := c.exchange(ctx, http.MethodGet, address(c.base, c.vendor.modelsPath, ""), "", nil)
	if err != nil {
		return nil, err
	}
	var list struct {
		Data   []struct{ ID string }
		Models []struct {
			Name    string
			Methods []string `json:"supportedGenerationMethods"`
		}
	}
	if json.Unmarshal([]byte(response.Body), &list) != nil {
		return nil, errors.New("the address answers, but not with a list of models, so " + c.baseAdvice())
	}
	ids := []string{}
	for _, model := range list.Data {
		ids = append(ids, model.ID)
	}
	for _, model := range list.Models {
		if slices.Contains(model.Methods, "generateContent") {
			ids = append(ids, strings.TrimPrefix(model.Name, "models/"))
		}
	}
	slices.Sort(ids)
	return ids, nil
}
