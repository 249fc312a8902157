package org.commglyph.analysis;

import java.util.Optional;
import java.util.function.Function;
import org.commglyph.trace.store.Crew;
import org.commglyph.trace.store.Kept;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.StoreReader;

/** Some results of a run, which for a large one are kept in a file beside its store. They live until it is closed. */
public final class Keeping implements AutoCloseable {
    /** What the name of the file with the structure, the waits and the accounts ends in. */
    public static final String WAITS = "waits";

    /** The same for what only {@code delays} says. */
    public static final String DETAILS = "details";

    private final Run run;
    private final String ending;
    private final boolean isKept;
    private final Crew crew;
    private final Optional<StoreReader> earlier;
    private final Scratch scratch;
    private final Kept kept;

    public Keeping(Run run, String ending, boolean isKept, Crew crew) {
        this.crew = crew;
        this.isKept = isKept;
        this.run = run;
        this.ending = ending;
        earlier = isKept ? run.trace().annex().open(ending) : Optional.empty();
        scratch = run.trace().newScratch();
        kept = new Kept(earlier, scratch, crew);
    }

    /** For further results of the same run. */
    public Keeping another(String itsEnding) {
        return new Keeping(run, itsEnding, isKept, crew);
    }

    /** Runs an analysis that has some of the results. If that fails, this is closed. */
    public <T> T findSome(Function<Kept, T> analysis) {
        try {
            return analysis.apply(kept);
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    /** The same for one that has them all, so that they can be written. */
    public <T> T findAll(Function<Kept, T> analysis) {
        return findSome(analysis.andThen(found -> {
            if (isKept && kept.isNew()) {
                crew.keep(ending, () -> run.trace().annex().keep(ending, kept::writeTo));
            }
            return found;
        }));
    }

    @Override
    public void close() {
        scratch.close();
        earlier.ifPresent(StoreReader::close);
    }
}
