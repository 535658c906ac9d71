package httpserver

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"net/http"

	"github.com/boombuler/barcode"
	"github.com/boombuler/barcode/qr"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/service"
)

func (s *Server) buildInvite(r *request) (api.InviteResponse, error) {
	isListed, err := s.hub.RunInRoom(r.Context(), r.client, r.PathValue("id"), func(g *service.Game) (bool, error) {
		err := g.RefreshState()
		return g.IsListed(), err
	})
	baseURL, isLocal := s.getInviteBaseURL(r.Request)
	return api.InviteResponse{URL: baseURL + "/g/" + r.PathValue("id"), Local: isLocal, Listed: isListed}, err
}

func (s *Server) handleInviteQRCode(r *request) error {
	invite, err := s.buildInvite(r)
	if err != nil {
		return err
	}
	var buffer bytes.Buffer
	if err := r.client.RunWithCPUQuota(func() error { return writeQRCode(&buffer, invite.URL) }); err != nil {
		return err
	}
	return r.writeBytes(http.StatusOK, "image/png", buffer.Bytes())
}

func writeQRCode(buffer *bytes.Buffer, text string) error {
	const (
		moduleSize = 6              // pixels per QR module
		margin     = 4 * moduleSize // the quiet zone that the QR standard requires
	)
	code, err := qr.Encode(text, qr.M, qr.Auto)
	if err != nil {
		return err
	}
	sideLength := moduleSize * code.Bounds().Dx()
	if code, err = barcode.Scale(code, sideLength, sideLength); err != nil {
		return err
	}
	canvas := image.NewGray(code.Bounds().Inset(-margin))
	draw.Draw(canvas, canvas.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(canvas, code.Bounds(), code, image.Point{}, draw.Src)
	return png.Encode(buffer, canvas)
}
