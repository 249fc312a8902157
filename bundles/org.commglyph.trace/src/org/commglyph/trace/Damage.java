package org.commglyph.trace;

import java.util.List;
import java.util.Locale;
import org.commglyph.trace.store.Stored;
import org.commglyph.trace.text.Words;

/**
 * One kind of flaw in a trace, or of repair that it needed.
 *
 * @param first where it was first seen
 */
@Stored("Damage")
public record Damage(Kind kind, long count, String first) {
    /** The names of these constants are public, as JSON values. */
    @Stored("DamageKind")
    public enum Kind {
        UNREADABLE_RECORD("records could not be read and were skipped"),
        CUT_SHORT("files end early; what comes before was read"),
        UNTERMINATED_LINE("files end without a line ending, so their last record may be cut; it was read as it stands"),
        MISSING_FILE("locations have no event file"),
        UNDEFINED_REFERENCE("records refer to something that is not defined"),
        UNSORTED_RECORD("records are earlier than the one before, and were given its time"),
        UNBALANCED_LEAVE("calls end that never began"),
        UNCLOSED_CALL("calls never end, and were closed"),
        OVERLAPPING_CALL("calls overlap the next one, and were ended where it begins"),
        MISSING_LABELS("the .pcf is missing, so only MPI's calls have names, and nothing has a source line"),
        OPEN_INTERVAL("values of counters are for an interval with only one recorded end, and were left out"),
        UNRECORDED_MESSAGES("MPI_Sendrecv calls have no message records, so their messages are missing"),
        INFERRED_SEND("sends are not recorded and were inferred from their receives; their sizes are unknown,"
                + " and a message with neither end recorded is missing"),
        INFERRED_RECEIVE("receives are not recorded and were inferred from their sends"),
        INFERRED_SOURCE("receives do not name their sender, which was inferred"),
        INFERRED_WAIT(
                "gaps between calls end as a message comes, and were taken as waits that the tracer does not record"),
        UNRECORDED_WAIT("gaps between calls may hide a wait or a poll that the tracer does not record"),
        UNMATCHED_SEND("sends have no receive"),
        UNMATCHED_RECEIVE("receives have no send"),
        BACKWARD_MESSAGE("messages arrive before they are sent by the recorded times, so the ranks' clocks differ"),
        CYCLIC_MESSAGE("messages contradict the order of the others, and were left out of the ordering"),
        UNPLACED_LAPSE(
                "ranks skip or add sends in a loop, but nothing tells in which turns; the last ones were assumed"),
        MERGED_ARRAYS(
                "chares are constructed more than once, as in two arrays of one class; the logs name no arrays, so"
                        + " elements with one index are shown as one, and their patterns may be wrong"),
        ASSUMED_TIME_UNIT("the trace does not state its time unit"),
        MISSING_RANK(
                "ranks have no file or an empty one, so their messages are missing, and waiting for them cannot be told"
                        + " from moving data; have every rank write its file, and put all in one folder"),
        OTHER_CYCLE(
                "profiles are of other profiling cycles or jobs, and were left out; name one of them to open its cycle,"
                        + " or set repeat=1 in the profiler's schedule"),
        BEFORE_HANG("profiles were left out, since the dumps show a hang that they do not reach;"
                + " open them without the dumps"),
        NO_SHAPES("profiles have no sizes, and under gloo no peers and so no messages; turn on record_shapes=True"),
        NO_KERNELS("profiles have NCCL's launches but not its kernels, so they show no waiting;"
                + " add ProfilerActivity.CUDA to the activities"),
        INFERRED_GROUP(
                "gloo's profiles name no groups, so those were inferred from the times; put the flight recorder's dumps"
                        + " beside them"),
        AT_WORK("the job was still at work when it was dumped, so there is no hang to see, and the entries after the"
                + " earliest dump's were left out; dump it when it is stuck");

        private final String meaning;

        Kind(String meaning) {
            this.meaning = meaning;
        }

        /** "unmatched-send". */
        public String id() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    @Override
    public String toString() {
        if (kind == Kind.ASSUMED_TIME_UNIT) {
            return kind.meaning + ": " + first;
        }
        return kind.meaning + " (" + Words.count(count) + "; first: " + first + ")";
    }

    /** The cases of one kind among some. */
    public static long count(List<Damage> all, Kind kind) {
        return all.stream()
                .filter(each -> each.kind == kind)
                .mapToLong(Damage::count)
                .sum();
    }
}
