// Package runview draws the pages that list, import, compare, fork and publish runs.
package runview
