package org.commglyph.formats;

import java.io.IOException;
import java.util.BitSet;
import java.util.function.Function;
import org.commglyph.builder.ByChare;
import org.commglyph.builder.Draft;
import org.commglyph.builder.Portion;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.trace.Trace;
import org.commglyph.trace.work.Progress;

/**
 * Makes stores of what has been read of a trace so far, which last only while they are open.
 *
 * @param complete gives a slab's actions in rounds that are complete
 */
record Snapshots(Stores stores, TraceSource source, boolean byChare, Function<Trace, BitSet> complete) {
    Follower.Update of(TraceBuilder builder, Draft draft, Progress progress) throws IOException {
        if (!byChare || builder.definitions().chareCount() <= 1) {
            Trace trace = draft.keeping(complete).open(source.format().id(), progress);
            return new Follower.Update(trace, trace, draft.pending(), false);
        }
        Trace processors = draft.open(source.format().id(), progress.between(0, 0.3));
        try (TraceBuilder chares = stores.builderFor(source, Portion.WHOLE)) {
            ByChare.feed(processors, chares, progress.between(0.3, 0.6));
            Draft restated = new Draft(chares).keeping(complete);
            return new Follower.Update(
                    processors,
                    restated.open(source.format().id(), progress.between(0.6, 1)),
                    draft.pending() + restated.pending(),
                    false);
        } catch (IOException | RuntimeException | Error e) {
            processors.close();
            throw e;
        }
    }
}
