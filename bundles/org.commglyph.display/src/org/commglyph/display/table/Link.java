package org.commglyph.display.table;

import java.util.List;
import java.util.Optional;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Window;

/**
 * Where a part of a plot or a table leads, in the timeline and in the code.
 *
 * @param run in a comparison, the one that the sources are of
 * @param isToRank whether its call only stands for its rank, so that the time in view stays
 */
public record Link(
        Optional<Link.Target> item, Optional<Window> period, List<CallSite> sources, int run, boolean isToRank) {
    public static final Link NONE = toCode(List.of(), 0);

    /** Something that a chart can select. */
    public interface Target {}

    public Link(Optional<Target> item, Optional<Window> period, List<CallSite> sources) {
        this(item, period, sources, 0, false);
    }

    public static Link to(Optional<? extends Target> item, List<CallSite> sources) {
        return new Link(item.map(Target.class::cast), Optional.empty(), sources);
    }

    public static Link toCode(List<CallSite> sources, int run) {
        return new Link(Optional.empty(), Optional.empty(), sources, run, false);
    }

    /** To a stretch of time, and the same code. */
    public Link during(long from, long to) {
        return new Link(Optional.empty(), Optional.of(new Window(from, to)), sources);
    }
}
