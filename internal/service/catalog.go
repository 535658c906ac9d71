package service

import (
	"slices"
	"strings"

	"github.com/baize-billiards/baize/bot"
	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

// GetCatalog returns the variants and bots that are available for a new game.
func (s *Service) GetCatalog() (catalog api.CatalogResponse) {
	for _, game := range rules.ListGames() {
		catalog.Games = append(catalog.Games, api.CatalogGame{
			ID: game.String(), Title: game.DescribeTitle(), Traits: game.Traits(), Table: s.getDefaultTableName(game), HowToPlay: game.DescribeRules(),
			Tables: game.ListTables(),
		})
	}
	for _, level := range bot.ListLevels() {
		catalog.Bots = append(catalog.Bots, api.CatalogBot{ID: level.String(), Title: level.DescribeTitle()})
	}
	return catalog
}

// getDefaultTableName returns the name of the table for game when a request names none.
func (s *Service) getDefaultTableName(game rules.Game) string {
	if s.CustomTable != nil && slices.Contains(game.ListTables(), s.CustomTable.Name) {
		return s.CustomTable.Name
	}
	return game.Table()
}

// getTableSpec returns the spec of the named standard table, or the host's version of it.
func (s *Service) getTableSpec(name string) (physics.Spec, error) {
	if name = strings.ToLower(name); s.CustomTable != nil && s.CustomTable.Name == name {
		return s.CustomTable.Spec, nil
	}
	return physics.Standard(name)
}
