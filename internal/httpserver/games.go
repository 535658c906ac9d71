package httpserver

import (
	"errors"
	"net/http"
	"strings"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/live"
	"github.com/baize-billiards/baize/internal/service"
)

func (s *Server) registerGameRoutes() {
	s.registerRoute("GET /api/catalog", func(r *request) error { return r.writeJSON(http.StatusOK, s.service.GetCatalog()) })
	s.registerRoute("POST /api/games", newBodyHandler(s.handleCreateGame))
	s.registerRoute("GET /api/games/{id}", func(r *request) error { return s.respondFromRoom(r, (*service.Game).GetState) })
	s.registerRoute("DELETE /api/games/{id}", s.handleLeaveSeat)
	s.registerRoute("POST /api/games/{id}/reopen", s.handleReopenSeat)
	s.registerRoute("POST /api/games/{id}/join", newBodyHandler(s.handleJoinSeat))
	s.registerRoute("POST /api/games/{id}/moves", newBodyHandler(s.handleMove))
	s.registerRoute("GET /api/games/{id}/invite", func(r *request) error { return r.writeResult(s.buildInvite(r)) })
	s.registerRoute("GET /api/games/{id}/qr.png", s.handleInviteQRCode)
	s.registerRoute("GET /api/socket", func(r *request) error { return s.serveSocket(r, maxMessageBytes, s.serveGameSocket) })
}

func (s *Server) handleCreateGame(r *request, settings api.CreateGameRequest) error {
	return r.writeCreated(s.hub.CreateGame(r.Context(), r.client, settings))
}

// writeCreated is writeResult for a new game, with status 201.
func (r *request) writeCreated(created api.CreateGameResponse, err error) error {
	if err != nil {
		return err
	}
	r.w.Header().Set("Location", "/api/games/"+created.ID)
	return r.writeJSON(http.StatusCreated, created)
}

// respondFromRoom runs useCase on the game that r's path names, and responds with its result.
func (s *Server) respondFromRoom[Response any](r *request, useCase func(*service.Game) (Response, error)) error {
	return r.writeResult(s.hub.RunInRoom(r.Context(), r.client, r.PathValue("id"), useCase))
}

func (s *Server) handleJoinSeat(r *request, join api.JoinRequest) error {
	return s.respondFromRoom(r, func(g *service.Game) (api.JoinResponse, error) { return g.JoinSeat(join) })
}

func (s *Server) handleMove(r *request, move api.MoveRequest) error {
	return s.respondFromRoom(r, func(g *service.Game) (api.GameState, error) { return g.PlayMove(r.getBearerToken(), move) })
}

func (s *Server) handleReopenSeat(r *request) error {
	return s.respondFromRoom(r, func(g *service.Game) (api.GameState, error) { return g.ReopenSeat(r.getBearerToken()) })
}

func (s *Server) handleLeaveSeat(r *request) error {
	_, err := s.hub.RunInRoom(r.Context(), r.client, r.PathValue("id"), func(g *service.Game) (any, error) { return nil, g.LeaveSeat(r.getBearerToken()) })
	if err == nil {
		r.status = http.StatusNoContent
		r.w.WriteHeader(r.status)
	}
	return err
}

// getBearerToken returns the token in the Authorization header, or "" if it has none.
func (r *request) getBearerToken() string {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(token)
}

// serveGameSocket subscribes sock to a game and handles its messages until it closes.
func (s *Server) serveGameSocket(sock *socket) error {
	subscription, err := s.acceptHello(sock)
	if err != nil {
		sock.SendError("hello", err)
		return err
	}
	defer subscription.CancelSubscription()
	for {
		var message api.ClientMessage
		if err = sock.readJSON(&message); err == nil {
			err = subscription.HandleMessage(sock.ctx, &message)
		} else if _, isMalformed := errors.AsType[*api.APIError](err); !isMalformed {
			return err
		}
		if err != nil {
			sock.SendError(getRequestName(&message), err)
		}
	}
}

func (s *Server) acceptHello(sock *socket) (*live.Subscription, error) {
	var first api.ClientMessage
	err := sock.readFirstJSON(&first)
	if _, isMalformed := errors.AsType[*api.APIError](err); isMalformed {
		return nil, err
	} else if first.Hello == nil {
		return nil, api.NewError(api.CodeBadRequest, errors.New("the first message must be hello"))
	}
	return s.hub.SubscribeToGame(sock.ctx, sock.client, *first.Hello, sock, sock.language)
}

// getRequestName returns the JSON name of the field that the server acts on, or "" if no field is set.
func getRequestName(m *api.ClientMessage) string {
	switch {
	case m.Aim != nil:
		return "aim"
	case m.Ping:
		return "ping"
	case m.Describe:
		return "describe"
	case m.ReadySeq != nil:
		return "ready"
	case m.Move != nil:
		return "move"
	case m.Chat != "":
		return "chat"
	case m.Rename != nil:
		return "rename"
	case m.Rematch:
		return "rematch"
	case m.Reopen:
		return "reopen"
	case m.Hello != nil:
		return "hello"
	}
	return ""
}
