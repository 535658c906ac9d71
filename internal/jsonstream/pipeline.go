package jsonstream

import (
	"bytes"
	"io"
	"sync/atomic"
)

// Handler writes the response to one value. A Pipeline calls each handler from one goroutine at a time.
type Handler[T any] func(w io.Writer, value T) error

// Pipeline processes batches of values concurrently, and writes each batch's output as soon as all earlier batches are written. The number
// of batches in flight is bounded.
type Pipeline[T any] struct {
	output        io.Writer
	idleHandlers  chan Handler[T]
	freeBuffers   chan *bytes.Buffer
	lastBatchDone chan struct{} // closed when the most recently submitted batch has been written
	firstErr      atomic.Pointer[error]
}

// NewPipeline returns a pipeline that writes to output, with one worker for each of handlers.
func NewPipeline[T any](output io.Writer, handlers []Handler[T]) *Pipeline[T] {
	const batchesPerWorker = 4 // so that one slow batch does not idle the other workers
	p := &Pipeline[T]{
		output:        output,
		idleHandlers:  make(chan Handler[T], len(handlers)),
		freeBuffers:   make(chan *bytes.Buffer, batchesPerWorker*len(handlers)),
		lastBatchDone: make(chan struct{}),
	}
	close(p.lastBatchDone)
	for _, handler := range handlers {
		p.idleHandlers <- handler
	}
	for range cap(p.freeBuffers) {
		p.freeBuffers <- new(bytes.Buffer)
	}
	return p
}

// SubmitBatch waits for an idle worker and starts batch on it. It returns the first error of any batch so far.
func (p *Pipeline[T]) SubmitBatch(batch []T) error {
	go p.prepareBatch(batch)()
	return p.getFirstError()
}

// SubmitBatchInline processes batch on the calling goroutine if no other batch is in flight, and otherwise calls SubmitBatch. It avoids
// the cost of waking a thread with a single worker, or for one request at a time over a pipe.
func (p *Pipeline[T]) SubmitBatchInline(batch []T) error {
	select {
	case <-p.lastBatchDone:
		p.prepareBatch(batch)()
		return p.getFirstError()
	default:
		return p.SubmitBatch(batch)
	}
}

// prepareBatch waits for a buffer and a handler, reserves the next position in the output, and returns the function that processes batch.
func (p *Pipeline[T]) prepareBatch(batch []T) func() {
	w := &orderedWriter{output: p.output, buffer: <-p.freeBuffers, previousBatchDone: p.lastBatchDone}
	handler, done := <-p.idleHandlers, make(chan struct{})
	p.lastBatchDone = done
	return func() {
		for _, value := range batch {
			p.recordError(handler(w, value))
		}
		p.idleHandlers <- handler
		p.recordError(w.flushInOrder())
		close(done)
		p.freeBuffers <- w.buffer
	}
}

// WaitForOutput blocks until every batch has been written, and returns the first error.
func (p *Pipeline[T]) WaitForOutput() error {
	<-p.lastBatchDone
	return p.getFirstError()
}

func (p *Pipeline[T]) recordError(err error) {
	if err != nil {
		p.firstErr.CompareAndSwap(nil, new(err))
	}
}

func (p *Pipeline[T]) getFirstError() error {
	if err := p.firstErr.Load(); err != nil {
		return *err
	}
	return nil
}

// orderedWriter buffers a batch's output until the previous batch is written. At maxBufferBytes it blocks and flushes, so memory use is
// independent of the size of a response.
type orderedWriter struct {
	output            io.Writer
	buffer            *bytes.Buffer
	previousBatchDone <-chan struct{}
}

func (w *orderedWriter) Write(p []byte) (int, error) {
	const maxBufferBytes = 1 << 20
	w.buffer.Write(p)
	if w.buffer.Len() < maxBufferBytes {
		return len(p), nil
	}
	return len(p), w.flushInOrder()
}

func (w *orderedWriter) flushInOrder() error {
	<-w.previousBatchDone
	defer w.buffer.Reset()
	_, err := w.output.Write(w.buffer.Bytes())
	return err
}
