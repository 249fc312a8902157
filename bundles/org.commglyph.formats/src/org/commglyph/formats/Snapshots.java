package org.commglyph.formats;

import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.function.Function;
import org.commglyph.builder.ByChare;
import org.commglyph.builder.Draft;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Temporary;
import org.commglyph.trace.work.Progress;

/**
 * Writes what a {@link Follower} has read into stores that last only while they are open.
 *
 * @param complete gives a trace's actions in rounds that are complete
 */
record Snapshots(Path folder, TraceSource source, boolean byChare, Function<Trace, BitSet> complete) {
    Follower.Update of(TraceBuilder builder, Progress progress) throws IOException {
        boolean isFinal = !builder.isGrowing();
        Draft draft = new Draft(builder);
        if (!byChare || builder.definitions().chareCount() <= 1) {
            Trace trace = write(draft, isFinal, progress.between(0.3, 1));
            return new Follower.Update(trace, trace, draft.pending(), isFinal);
        }
        Trace processors = write(draft, progress.between(0.3, 0.5));
        try (TraceBuilder chares = new TraceBuilder(folder, source.file())) {
            ByChare.feed(processors, chares, progress.between(0.5, 0.7));
            Draft restated = new Draft(chares);
            return new Follower.Update(
                    processors,
                    write(restated, isFinal, progress.between(0.8, 1)),
                    draft.pending() + restated.pending(),
                    isFinal);
        } catch (IOException | RuntimeException | Error e) {
            processors.close();
            throw e;
        }
    }

    /** Which rounds are complete shows only once all messages are in order. */
    private Trace write(Draft draft, boolean isFinal, Progress progress) throws IOException {
        if (!isFinal) {
            try (Trace all = write(draft, progress.between(0, 0.5))) {
                draft.keep(complete.apply(all.slab(all.slabs().size() - 1)));
            }
        }
        return write(draft, progress.between(0.5, 1));
    }

    private Trace write(Draft draft, Progress progress) throws IOException {
        Path store = folder.resolve(Temporary.name("store"));
        draft.write(store,  source.format().id(), "", progress);
        return Trace.open(store, "");
    }
}
