package cli

import (
	"cmp"
	"context"
	"os"
	"runtime"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// runAll does work for each level on all cores, and prints the results in the order of the arguments.
func (c *solveCmd) runAll(a *app, work func(*solveJob) error) error {
	const ahead = 4096 // results that can wait behind one slow level
	todo, inOrder := make(chan *solveJob), make(chan *solveJob, ahead)
	for range runtime.GOMAXPROCS(0) {
		go func() {
			for job := range todo {
				job.err = work(job)
				close(job.done)
			}
		}()
	}
	go func() {
		defer close(inOrder)
		defer close(todo)
		c.eachJob(a.ctx, func(job *solveJob) {
			inOrder <- job
			if job.err == nil {
				todo <- job
			} else {
				close(job.done)
			}
		})
	}()

	bar := a.newBar(len(c.Levels))
	defer bar.clear()
	for job := range inOrder {
		// After Ctrl-C each job still ends by itself, and soon, so that no file is left half written.
		bar.show(job.file)
		<-job.done
		if a.ctx.Err() != nil {
			continue
		}
		bar.clear()
		if job.level != nil {
			a.warnAbout(job.level, job.warnings)
		}
		if job.print != nil {
			if err := job.print(a); err != nil {
				a.fail(err)
			}
		}
		if job.err != nil {
			a.fail(job.err)
		}
	}
	return a.ctx.Err()
}

// eachJob reads the files, and makes a job of each level and of each file that cannot be read.
func (c *solveCmd) eachJob(ctx context.Context, visit func(*solveJob)) {
	names := outputNames{}
	for file := 0; file < len(c.Levels) && ctx.Err() == nil; file++ {
		levels, err := c.read(c.Levels[file])
		if err == nil {
			err = c.checkSingle(len(levels))
		}
		if err != nil {
			visit(&solveJob{file: file, err: err, done: make(chan struct{})})
			continue
		}
		for _, lv := range levels {
			png, pngErr := names.path(c.PNG, lv, pictureFile)
			save, saveErr := names.path(c.Save, lv, replayFile)
			visit(&solveJob{level: lv, file: file, png: png, save: save, err: cmp.Or(pngErr, saveErr), done: make(chan struct{})})
		}
	}
}

// fileBar shows how many files are done. The zero fileBar shows nothing.
type fileBar struct{ bar *progressbar.ProgressBar }

// newBar returns a bar if there are several files and a person is watching.
func (a *app) newBar(files int) fileBar {
	if f, ok := a.err.(*os.File); !ok || files < 2 || !term.IsTerminal(int(f.Fd())) {
		return fileBar{}
	}
	return fileBar{progressbar.NewOptions(files,
		progressbar.OptionSetWriter(a.err), progressbar.OptionSetDescription("solving"),
		progressbar.OptionShowCount(), progressbar.OptionSetPredictTime(false))}
}

// A bar that cannot be drawn is no reason to stop, so its errors are dropped.

func (b fileBar) show(done int) {
	if b.bar != nil {
		_ = b.bar.Set(done)
		_ = b.bar.RenderBlank()
	}
}

func (b fileBar) clear() {
	if b.bar != nil {
		_ = b.bar.Clear()
	}
}
