package org.commglyph.display.draw;

import org.commglyph.trace.store.Stored;

/** A stretch of an axis. */
@Stored("Span")
public record Span(double from, double to) {
    public static Span around(double middle, double length) {
        return new Span(middle - length / 2, middle + length / 2);
    }

    public static Span between(double one, double other) {
        return new Span(Math.min(one, other), Math.max(one, other));
    }

    public double length() {
        return to - from;
    }

    public double middle() {
        return at(0.5);
    }

    /** The value that lies {@code share} of the way along. */
    public double at(double share) {
        return from + share * length();
    }

    public double shareOf(double value) {
        return (value - from) / length();
    }

    public boolean contains(double value) {
        return value >= from && value < to;
    }

    public boolean overlaps(Span other) {
        return from < other.to && other.from < to;
    }

    public double clamp(double value) {
        return Math.max(from, Math.min(to, value));
    }

    public Span clamp(Span other) {
        return new Span(clamp(other.from), clamp(other.to));
    }

    public Span with(Span other) {
        return new Span(Math.min(from, other.from), Math.max(to, other.to));
    }

    public Span moved(double distance) {
        return new Span(from + distance, to + distance);
    }

    /** Stretched by a factor, but to no less than {@code shortest}; the value at {@code share} stays where it is. */
    public Span scaled(double factor, double share, double shortest) {
        double length = Math.max(shortest, factor * length());
        return new Span(at(share) - share * length, at(share) + (1 - share) * length);
    }

    /** Moved, and shortened if need be, to lie within the bounds. */
    public Span within(Span bounds) {
        double length = Math.min(length(), bounds.length());
        double start = Math.max(bounds.from, Math.min(bounds.to - length, from));
        return length == bounds.length() ? bounds : new Span(start, start + length);
    }
}
