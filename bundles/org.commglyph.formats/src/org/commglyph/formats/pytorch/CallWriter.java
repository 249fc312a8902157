package org.commglyph.formats.pytorch;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.List;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Function;
import org.commglyph.trace.Window;
import org.commglyph.trace.text.TraceException;

/** Gives a builder calls. It takes times since 1970, and the trace counts from its own start. */
final class CallWriter {
    final TraceBuilder builder;
    final Definitions definitions;
    final Window time;

    private final Labels labels;
    /** The builder's ids, by the labels' and by the lines'. */
    private final Int2IntOpenHashMap functions = new Int2IntOpenHashMap();

    private final Int2IntOpenHashMap lines = new Int2IntOpenHashMap();

    /** Where a launch is made: the path of the program's innermost frame, and the line in that. */
    record Site(int path, int line) {
        static final Site NONE = new Site(Definitions.NONE, Definitions.NONE);
    }

    CallWriter(TraceBuilder builder, Labels labels, Window time) {
        this.builder = builder;
        this.labels = labels;
        this.time = time;
        definitions = builder.definitions();
    }

    long inTrace(long since1970) {
        return since1970 - time.from();
    }

    int functionOf(Labels.Label label) {
        return functions.computeIfAbsent(label.id(), any -> definitions.define(label.function()));
    }

    int lineOf(int idInLabels) {
        return idInLabels == Definitions.NONE
                ? Definitions.NONE
                : lines.computeIfAbsent(idInLabels, any -> definitions.define(labels.line(idInLabels)));
    }

    /** Of a dump's frames. */
    Site siteOf(List<CallSite> frames) {
        Site site = Site.NONE;
        for (CallSite frame : frames) {
            site = new Site(pathOf(site, frame.caller()), definitions.define(frame.call()));
        }
        return site;
    }

    int pathOf(Site site, Function function) {
        return definitions.definePath(site.path, definitions.define(function), site.line);
    }

    void enter(int location, long since1970, int path) throws TraceException {
        builder.cover(inTrace(since1970));
        builder.calls().enterPath(location, inTrace(since1970), path);
    }

    void leave(int location, long since1970) {
        builder.cover(inTrace(since1970));
        builder.calls().leave(location, inTrace(since1970), TraceBuilder.ANY);
    }

    /** Its open calls last until the trace ends. */
    void abandon(int location) {
        builder.cover(inTrace(time.to()));
        builder.calls().abandon(location, inTrace(time.to()));
    }
}
