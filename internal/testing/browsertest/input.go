package browsertest

import (
	"strings"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// KeyDown presses keys by their codes, such as "ArrowLeft" or "KeyZ", and holds them.
func (p *Page) KeyDown(codes ...string) { p.keys(input.DispatchKeyEventTypeKeyDown, codes) }

// KeyUp lets keys go.
func (p *Page) KeyUp(codes ...string) { p.keys(input.DispatchKeyEventTypeKeyUp, codes) }

// Press presses keys and lets them go.
func (p *Page) Press(codes ...string) {
	p.KeyDown(codes...)
	p.KeyUp(codes...)
}

func (p *Page) keys(kind input.DispatchKeyEventType, codes []string) {
	p.T.Helper()
	// A control acts on a key only if the event has its number.
	numbers := map[string]int64{
		"Tab": 9, "Enter": 13, "Escape": 27, "Space": 32, "End": 35, "Home": 36,
		"ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40, "Delete": 46,
	}
	for _, code := range codes {
		event := input.DispatchKeyEventParams{Type: kind, Code: code, Key: code, WindowsVirtualKeyCode: numbers[code]}
		if letter, ok := strings.CutPrefix(code, "Key"); ok {
			event.Key, event.WindowsVirtualKeyCode = strings.ToLower(letter), int64(letter[0])
		} else if code == "Space" {
			event.Key = " "
		} else if code == "Enter" && kind == input.DispatchKeyEventTypeKeyDown {
			event.Text = "\r"
		}
		_, err := chromedp.Call(p.Ctx, input.DispatchKeyEvent, event)
		p.check(err)
	}
}

// Click clicks the element that a CSS selector picks, with the mouse.
func (p *Page) Click(selector string) {
	p.T.Helper()
	p.Do(chromedp.Click(chromedp.CSS(selector)))
}

// Drag presses the mouse at the first point of the window, moves it through the others and lets go.
func (p *Page) Drag(points ...[2]float64) {
	p.T.Helper()
	at := func(kind input.DispatchMouseEventType, point [2]float64) {
		p.Do(chromedp.MouseEvent(kind, point[0], point[1], chromedp.ButtonLeft, chromedp.ClickCount(1)))
	}
	at(input.DispatchMouseEventTypeMousePressed, points[0])
	for _, point := range points[1:] {
		at(input.DispatchMouseEventTypeMouseMoved, point)
	}
	at(input.DispatchMouseEventTypeMouseReleased, points[len(points)-1])
}

// DoubleClick clicks twice at a point of the window.
func (p *Page) DoubleClick(at [2]float64) {
	p.T.Helper()
	for count := range 2 {
		p.Do(chromedp.MouseClickXY(at[0], at[1], chromedp.ClickCount(count+1)))
	}
}

// Fingers lifts any fingers that are on the screen, and puts new ones at those points of the window.
func (p *Page) Fingers(points ...[2]float64) {
	p.T.Helper()
	if p.touching {
		p.dispatchTouch(input.DispatchTouchEventTypeTouchEnd, nil)
	}
	p.touching = len(points) > 0
	if p.touching {
		p.dispatchTouch(input.DispatchTouchEventTypeTouchStart, points)
	}
}

func (p *Page) dispatchTouch(kind input.DispatchTouchEventType, points [][2]float64) {
	p.T.Helper()
	event := input.DispatchTouchEventParams{Type: kind, TouchPoints: []*input.TouchPoint{}}
	for i, at := range points {
		event.TouchPoints = append(event.TouchPoints, &input.TouchPoint{X: at[0], Y: at[1], ID: new(float64(i + 1))})
	}
	_, err := chromedp.Call(p.Ctx, input.DispatchTouchEvent, event)
	p.check(err)
}
