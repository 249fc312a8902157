package org.commglyph.trace.store;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The names under which things are stored, in the cache and in digests alike. Users keep digests, so a change here
 * needs a new version of those, and a migration. Java's own names are never stored, and may change freely.
 */
public final class Schema {
    /**
     * For each {@link Stored} type, its components or its constants in their order. A column has a constant's place, so
     * new ones go at the end.
     */
    private static final Map<String, List<String>> TYPES = parse("""
            Summary: origin ranks events start end bytes damage
            Origin: format producer timeUnit tracer
            Habit: SIMULATES SILENT_WAITS SILENT_SENDRECVS SILENT_COLLECTIVES WITHIN_MPI NAMES_AS_IN_SOURCE
                UNTIMED ONLY_UNFINISHED EXCERPTS OWN_FRAMES NAMES_BY_PURPOSE LAUNCHES LAYERS
            Damage: kind count first
            DamageKind: UNREADABLE_RECORD CUT_SHORT UNTERMINATED_LINE MISSING_FILE UNDEFINED_REFERENCE UNSORTED_RECORD
                UNBALANCED_LEAVE UNCLOSED_CALL OVERLAPPING_CALL MISSING_LABELS OPEN_INTERVAL UNRECORDED_MESSAGES
                INFERRED_SEND INFERRED_RECEIVE INFERRED_SOURCE INFERRED_WAIT UNRECORDED_WAIT UNMATCHED_SEND
                UNMATCHED_RECEIVE BACKWARD_MESSAGE CYCLIC_MESSAGE UNPLACED_LAPSE MERGED_ARRAYS ASSUMED_TIME_UNIT
                MISSING_RANK OTHER_CYCLE BEFORE_HANG NO_SHAPES NO_KERNELS INFERRED_GROUP AT_WORK
            Census: processes threads events calls messages marks transfers counters duration
            Clocks: agree offsets drift residue
            Misfit: count worst inferred
            Topology: lengths periodicAxes places
            Declared: axes across pipeline schedule iterations standstill
            DeclaredAxis: name length
            Schedule: name microbatches stagesOfRank bubble
            DeclaredIterations: function first
            Standstill: stuck overtaken unrecorded
            Stuck: ranks waitingFor isCollective which
            Series: name unit kind
            SeriesKind: COUNTER MARK TRANSFER TOTAL
            Function: name recordedName role definition
            Role: USER RUNTIME PAUSE UNTRACED SEND ISEND START RECEIVE IRECEIVE SENDRECV WAIT WAIT_ALL WAIT_ANY TEST
                PROBE POLL COLLECTIVE MOVE EPOCH FILE BOOKKEEPING OTHER_MPI WAIT_PART
            SourceLine: file line lastLine
            CallSite: caller call
            Communicator: name size
            Chare: type index
            ChareArray: name first end
            Definitions: functions lines communicators chares arrays
            ActionKind: SEND ISEND POST RECEIVE WAIT COLLECTIVE
            Evidence: RECORDED INFERRED_SEND INFERRED_RECEIVE INFERRED_SOURCE UNRECEIVED
            Steps: steps acts damage
            FileLink: name checksum
            Slab: index shape messages bytes damage clocksAgree
            RankBlock:  firstRank endRank calls series located summary blackouts
            Blackout: rank from to
            Strand: formula paths tag occurrences messages bytes missing extra degree distance root ranks parts
            Straggler: rank step from to
            ProcessGrid: grid seating isMeshed
            Seating: first size groups skipped topology layout
            Operation: index kind name detail levels reach patterns sources wrapped volume steps
            Reach: axes hasDiagonals wraps
            OperationKind: HALO UNSTRUCTURED_HALO WAVEFRONT TRANSPOSE ALL_TO_ALL REDUCTION BROADCAST GATHER SCATTER
                BARRIER RING OFFSET EXCHANGE MASTER_WORKER PIPELINE OTHER HAND_OVER
            Volume: messages bytes senders neighbours pairs mostBytes bytesOffNode small empty
            Phase: index type isMain firstIteration times steps
            PhaseType: SETUP LOOP OUTPUT OTHER
            ProgramLoop: level iterations phase fewest most sources isFunction
            LoopLevel: MAIN INNER OUTER OTHER
            Structure: grid operations phases loops
            Hang: culprits stuck absent
            StuckInHang: ranks calls waitingFor isInferred nanos which distance
            Absent: rank call state nanos
            AbsentState: INSIDE AFTER OVERTAKEN IDLE UNRECORDED
            Limits: isUpperBound sentences
            DelayOrigin: rank step move call delay isOutlier
            Accounts: nanos largest idlest inferred atEnd causedByTracer
            AccountShare: place nanos call
            RankAccounts: rank nanos
            Place: function site
            Exposure: underWay exposed
            Pattern: index formula sources wrapped tag ranks occurrences messages bytes missing extra degree distance
                parts
            Outline: nodes
            Leaf: id pattern
            Loop: fewest most body
            PatternKind: OFFSET RING EXCHANGE STENCIL TORUS_SHIFT GRID_SHIFT TRANSPOSE WAVEFRONT BUTTERFLY TREE
                ONE_TO_ALL ALL_TO_ONE ALL_TO_ALL NEIGHBOURHOOD IRREGULAR
            Irregular:
            Collective: name root groups groupSize ranks worldSize
            Fan: kind root withSelf worldSize
            Grid: lengths periodicAxes
            GridShift: grid direction
            Lattice: first counts strides
            Reduction: root rootName processors edges
            Restricted: whole ranks onlySenders
            Shift: kind stride groupSize first end worldSize
            Staged: kind parts
            Stencil: grid points parts teams
            Teams: name size ranks
            Transpose: width height block withDiagonal
            Tree: branching root towardsRoot worldSize
            Within: local members root
            Branching: LOWEST_BIT HIGHEST_BIT HEAP
            Listing: title note alignments headings lines
            Line: cells call pattern sources
            Plot: note columns rows figure links sources
            Row: cells link
            Link: call period sources
            Column: key heading unit
            Unit: TEXT COUNT NUMBER SHARE RANK BYTES DURATION SPAN TIME
            Figure: x y blocks legend
            Block: x y colour label tip link
            Axis: measured title range names isAtStart
            MeasuredAxis: name unit origin range
            Key: name colour
            Span: from to
            Window: from to
            """);

    /** What ends the name of a column of longs in {@link #TABLES}. */
    public static final String LONG = "+";

    /** The tables in which a digest packs columns, each with the names that these have in a store. */
    public static final Map<String, List<String>> TABLES = parse("""
            locations: locations.rank locations.name locations.isLane
            nodes: ranks.node
            paths: paths.parent paths.function paths.line
            calls: calls.location calls.start+ calls.end+ calls.path calls.parent calls.chare
            actions: actions.rank actions.kind actions.call actions.subject
            collectives: collectives.communicator collectives.root collectives.bytes+
            messages: messages.sender messages.receiver messages.tag messages.communicator messages.evidence
                messages.send messages.receive messages.completing messages.posting messages.bytes+ messages.sendTime+
                messages.receiveTime+
            samples: samples.series samples.location samples.peer samples.time+ samples.value+
            steps.operations: operations.rank operations.firstAction operations.lastAction operations.step
            steps.messages: messages.sendStep messages.receiveStep messages.path
            steps.collectives: collectives.act
            steps.times: steps.time+
            occurrences: occurrences.messages occurrences.act occurrences.missing occurrences.extra
                occurrences.firstStep occurrences.lastStep occurrences.lowestRank occurrences.highestRank
                occurrences.start+ occurrences.end+ occurrences.bytes+
            occurrences.ofMessage: messages.part
            patterns.ofOccurrence: occurrences.pattern
            patterns.exceptions: exceptions.occurrence exceptions.sender exceptions.receiver exceptions.isMissing
            overview.logical.keys: overview.logical.path overview.logical.shade overview.logical.area+
            overview.physical.keys: overview.physical.path overview.physical.shade overview.physical.area+
            """);

    private Schema() {}

    private static Map<String, List<String>> parse(String text) {
        Map<String, List<String>> all = new HashMap<>();
        List<String> names = new ArrayList<>();
        for (String word : text.strip().split("\\s+")) {
            if (word.endsWith(":")) {
                names = new ArrayList<>();
                all.put(word.substring(0, word.length() - 1), names);
            } else {
                names.add(word);
            }
        }
        return all;
    }

    static String nameOf(Class<?> type) {
        return Objects.requireNonNull(type.getAnnotation(Stored.class), () -> type + " is not stored")
                .value();
    }

    /** {@code own} are the type's names in Java. One of them at another place means that the two have come apart. */
    static List<String> namesIn(Class<?> type, List<String> own) {
        List<String> stored = Objects.requireNonNull(TYPES.get(nameOf(type)));
        if (stored.size() != own.size()
                || own.stream().anyMatch(name -> stored.contains(name) && stored.indexOf(name) != own.indexOf(name))) {
            throw new IllegalStateException(type + " has " + own + ", and the schema " + stored);
        }
        return stored;
    }
}
