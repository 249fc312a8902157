package org.commglyph.formats.paje;

import java.util.BitSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.Ranges;
import org.commglyph.trace.Habit;
import org.commglyph.trace.Role;
import org.commglyph.trace.store.Backlog;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.text.TraceException;

/** SimGrid's traces. Ranks are the containers "rank-N". */
final class SimGrid extends Producer {
    private static final Pattern VERSION = Pattern.compile("SimGrid-(\\d{1,4})\\.(\\d{1,4})");
    private static final Pattern INTERNALS = Pattern.compile("(?i)tracing/smpi/internals:(yes|on|true|1)");

    /** A Fortran file's name is not terminated, so stray bytes may follow it. */
    private static final Pattern STRAY_BYTES =
            Pattern.compile("(?is)(?<=\\.f|\\.f\\d\\d|\\.for)(?!\\d\\d)\\w{0,7}[^\\w./ -][^/]{0,7}$");

    /** So many links of an Isend or a Sendrecv show whether those are written twice. */
    private static final int TELLING = 1 << 12;

    /** Since 3.30 a Sendrecv names its peer by rank, where all other keys have process ids. */
    final boolean sendrecvNamesRanks;

    /** With tracing/smpi/internals, MPI's own calls and the layer under them both write most messages. */
    boolean writesTwice;

    /** The locations that are in an Isend or a Sendrecv, and those of them that have sent there. */
    private final BitSet sendsOnce = new BitSet();

    private final BitSet hasSent = new BitSet();
    private int sends;

    SimGrid(String head, TraceBuilder builder) {
        super(PajeTracer.SIMGRID, builder);
        Matcher version = VERSION.matcher(head);
        sendrecvNamesRanks =
                !version.find() || Integer.parseInt(version.group(1)) * 100 + Integer.parseInt(version.group(2)) >= 330;
        writesTwice = INTERNALS.matcher(head).find();
        // A Sendrecv with MPI_PROC_NULL on one side leaves neither a state nor a link.
        builder.allowFor(Habit.SILENT_SENDRECVS);
    }

    @Override
    void create(Container container) throws TraceException {
        super.create(container);
        if (container.rank >= 0) {
            hierarchy.locationOf(container);
        }
    }

    @Override
    String fileName(String recorded) {
        return STRAY_BYTES.matcher(recorded).replaceFirst("");
    }

    @Override
    void link(Type type, Containers containers, Event event) throws TraceException {
        int location = containers.locationOfRank(event, Field.END_POINT);
        SimGridKey key = location >= 0 && type.name().equalsIgnoreCase("MPI_LINK") ? SimGridKey.of(event) : null;
        if (key == null) {
            // It names no ranks, but may pair as any other link's does.
            super.link(type, containers, event);
        } else if (!key.isInternal()) {
            boolean starts = event.definition.kind() == EventDefinition.Kind.START_LINK;
            event.line.add(
                    location,
                    event.time,
                    (starts ? Row.SMPI_SEND : Row.SMPI_RECEIVE).with(key.receiver()),
                    PairIds.pack(key.tag(), key.sender()),
                    event.size());
        } else if (!writesTwice) {
            event.line.awaitTurn();
            writesTwice = true;
        }
    }

    @Override
    void survey(Backlog backlog, int from) {
        super.survey(backlog, from);
        for (int row = from; row < backlog.size() && sends < TELLING && !writesTwice; row++) {
            int location = backlog.lane(row);
            Row kind = Row.of(backlog, row);
            if (kind == Row.ENTER) {
                Role role = builder.definitions()
                        .function(PairIds.first(backlog.first(row)))
                        .role();
                sendsOnce.set(location, role == Role.ISEND || role == Role.SENDRECV);
                hasSent.clear(location);
            } else if (kind == Row.LEAVE) {
                sendsOnce.clear(location);
            } else if (kind == Row.SMPI_SEND && sendsOnce.get(location)) {
                writesTwice = hasSent.get(location);
                hasSent.set(location);
                sends++;
            }
        }
    }

    @Override
    Replay replay(Ranges ranges, TraceBuilder into) {
        return new SimGridReplay(this, ranges, into);
    }
}
