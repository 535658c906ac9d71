package load

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/storage"
	"github.com/baize-billiards/baize/rules"
)

const (
	responseTimeout  = time.Minute
	setupConcurrency = 32
	maxGames         = 50_000
	maxDuration      = 30 * time.Minute
)

// Config describes a load test. Its struct tags define the flags of baize-load.
type Config struct {
	GameCount    int           `name:"games" default:"5000" help:"Live games, each with two sockets."`
	ShotInterval time.Duration `name:"every" default:"10s" help:"The time between a game's shots."`
	Duration     time.Duration `name:"for" default:"60s" help:"How long to play."`
	AimsPerShot  int           `name:"aims" help:"Aims, each a preview and a relay, before every shot."`
	Game         rules.Game    `default:"8ball-casual" help:"The game to play."`
	DB           string        `name:"db" placeholder:"FILE|URL" help:"A database to fill with the games. By default, a temporary SQLite file."`
	NodeCount    int           `name:"nodes" default:"1" help:"Server processes. More than one needs PostgreSQL, and puts each game's players on different nodes."`
}

// Report holds a run's measurements. A latency runs from a shot's scheduled time until the opponent's socket has received all of it.
type Report struct {
	GameCount      int     `json:"games"`
	SocketCount    int     `json:"sockets"`
	ShotCount      int     `json:"shots"`
	ShotsPerSecond float64 `json:"shots_per_second"`
	MedianMS       float64 `json:"p50_ms"`
	P99MS          float64 `json:"p99_ms"`
	MaxMS          float64 `json:"max_ms"`
	PeakMemoryMB   float64 `json:"peak_server_memory_mb"` // resident, of all nodes together, sampled each second
	CPUPerShotMS   float64 `json:"server_cpu_ms_per_shot"`
}

func (c *Config) checkLimits() error {
	switch {
	case c.GameCount < 1 || c.GameCount > maxGames:
		return fmt.Errorf("--games is %d, expected 1 to %d", c.GameCount, maxGames)
	case c.ShotInterval < 10*time.Millisecond || c.Duration < c.ShotInterval || c.Duration > maxDuration:
		return fmt.Errorf("--every is %v and --for is %v, expected 10ms <= --every <= --for <= %v", c.ShotInterval, c.Duration, maxDuration)
	case c.AimsPerShot < 0 || float64(c.AimsPerShot) > 100*c.ShotInterval.Seconds():
		return fmt.Errorf("--aims is %d, expected 0 to 100 per second of --every", c.AimsPerShot)
	case c.NodeCount < 1 || c.NodeCount > 8 || c.NodeCount > 1 && !storage.IsPostgres(c.DB):
		return fmt.Errorf("--nodes is %d, expected 1, or up to 8 with --db postgres://…", c.NodeCount)
	}
	return nil
}

// RunLoadTest starts its own servers, plays config's games on them and stops them. Any rejected or lost move is an error.
func RunLoadTest(ctx context.Context, config Config) (*Report, error) {
	if err := config.checkLimits(); err != nil {
		return nil, err
	}
	if config.DB == "" {
		directory, err := os.MkdirTemp("", "baize-load-")
		if err != nil {
			return nil, err
		}
		defer os.RemoveAll(directory)
		config.DB = filepath.Join(directory, "games.db")
	}
	ctx, closeSockets := context.WithCancel(ctx)
	defer closeSockets()
	nodes := make([]*Node, config.NodeCount)
	for i := range nodes {
		var err error
		if nodes[i], err = StartNode(ctx, config.DB); err != nil {
			return nil, err
		}
		defer nodes[i].KillProcess()
	}

	drivers := make([]*gameDriver, config.GameCount)
	setupGroup, groupContext := errgroup.WithContext(ctx)
	setupGroup.SetLimit(setupConcurrency)
	for gameIndex := 0; gameIndex < len(drivers) && groupContext.Err() == nil; gameIndex++ {
		setupGroup.Go(func() (err error) {
			drivers[gameIndex], err = startGameDriver(ctx, nodes, gameIndex, api.CreateGameRequest{Game: new(config.Game.String())})
			return err
		})
	}
	if err := errors.Join(setupGroup.Wait(), ctx.Err()); err != nil {
		return nil, err
	}
	return playAndMeasure(ctx, config, nodes, drivers)
}

func playAndMeasure(ctx context.Context, config Config, nodes []*Node, drivers []*gameDriver) (*Report, error) {
	meter := usageMeter{nodes: nodes}
	if err := meter.sampleUsage(ctx); err != nil {
		return nil, err
	}
	cpuBefore := meter.cpuSeconds
	start := time.Now().Add(min(config.ShotInterval, time.Second))
	end := start.Add(config.Duration)
	playGroup, groupContext := errgroup.WithContext(ctx)
	for gameIndex, driver := range drivers {
		firstShotTime := start.Add(config.ShotInterval * time.Duration(gameIndex) / time.Duration(len(drivers)))
		playGroup.Go(func() error {
			return driver.playOnSchedule(groupContext, firstShotTime, end, config.ShotInterval, config.AimsPerShot)
		})
	}
	playGroup.Go(func() (err error) {
		for err == nil && time.Until(end) > time.Second {
			time.Sleep(time.Second)
			err = meter.sampleUsage(groupContext)
		}
		return err
	})
	if err := errors.Join(playGroup.Wait(), meter.sampleUsage(ctx)); err != nil {
		return nil, err
	}

	var latencies []time.Duration
	for _, driver := range drivers {
		latencies = append(latencies, driver.latencies...)
	}
	slices.Sort(latencies)
	shotCount := float64(len(latencies))
	getQuantileMS := func(q float64) float64 {
		return roundToHundredths(latencies[int(math.Ceil(q*shotCount))-1].Seconds() * 1000)
	}
	return &Report{
		GameCount: len(drivers), SocketCount: 2 * len(drivers), ShotCount: len(latencies), ShotsPerSecond: roundToHundredths(shotCount / config.Duration.Seconds()),
		MedianMS: getQuantileMS(0.5), P99MS: getQuantileMS(0.99), MaxMS: getQuantileMS(1),
		PeakMemoryMB: math.Round(meter.peakMemoryBytes / 1e6), CPUPerShotMS: roundToHundredths((meter.cpuSeconds - cpuBefore) * 1000 / shotCount),
	}, nil
}

func roundToHundredths(x float64) float64 { return math.Round(x*100) / 100 }

type usageMeter struct {
	nodes           []*Node
	peakMemoryBytes float64
	cpuSeconds      float64
}

func (m *usageMeter) sampleUsage(ctx context.Context) error {
	var totalMemoryBytes, totalCPUSeconds float64
	for _, node := range m.nodes {
		memoryBytes, cpuSeconds, err := node.fetchResourceUsage(ctx)
		if err != nil {
			return err
		}
		totalMemoryBytes, totalCPUSeconds = totalMemoryBytes+memoryBytes, totalCPUSeconds+cpuSeconds
	}
	m.peakMemoryBytes, m.cpuSeconds = max(m.peakMemoryBytes, totalMemoryBytes), totalCPUSeconds
	return nil
}
