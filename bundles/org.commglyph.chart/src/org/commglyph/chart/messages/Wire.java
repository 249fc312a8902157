package org.commglyph.chart.messages;

import org.commglyph.display.draw.Shape;
import org.commglyph.display.draw.Span;

/** A message's line in a picture. */
public record Wire(int message, Shape.Line line) {
    /** Where on the line a point is nearest: 0 at the sender's end, and 1 at the receiver's. */
    public double shareNear(double x, double y) {
        double across = line.x2() - line.x1();
        double down = line.y2() - line.y1();
        double along = (x - line.x1()) * across + (y - line.y1()) * down;
        return new Span(0, 1).clamp(along / Math.max(1e-9, across * across + down * down));
    }

    public double distanceTo(double x, double y) {
        double share = shareNear(x, y);
        double across = line.x1() + share * (line.x2() - line.x1()) - x;
        double down = line.y1() + share * (line.y2() - line.y1()) - y;
        return Math.sqrt(across * across + down * down);
    }
}
