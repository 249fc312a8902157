package org.commglyph.analysis.filter;

import java.util.BitSet;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.patterns.Occurrences;
import org.commglyph.order.steps.Collectives;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Function;
import org.commglyph.trace.FunctionGroup;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Program;
import org.commglyph.trace.Trace;
import org.commglyph.trace.work.Progress;

/**
 * A {@link Filter} applied to one trace. A function lets the calls within it pass too. A message passes if one of its
 * ends does, by rank and by call. A collective has no tag and no size of a message, so asking for those leaves it out.
 */
public final class Sieve {
    private final Trace trace;
    private final Filter filter;
    private final boolean concernsCalls;
    private final boolean concernsMessages;
    private final BitSet functions = new BitSet();
    private final BitSet paths = new BitSet();
    private final BitSet communicators = new BitSet();

    public Sieve(Trace trace, Filter filter) {
        this.trace = trace;
        this.filter = filter;
        concernsCalls = filter.concernsCalls();
        concernsMessages = filter.concernsMessages();
        Definitions definitions = trace.definitions();
        for (int id = 0; id < definitions.communicatorCount(); id++) {
            String[] spellings = {definitions.communicator(id).name(), "#" + id, definitions.labelOfCommunicator(id)};
            communicators.set(
                    id,
                    filter.communicators().includes(spellings)
                            && !filter.communicators().excludes(spellings));
        }
        if (concernsCalls) {
            sievePaths(definitions);
        }
    }

    private void sievePaths(Definitions definitions) {
        BitSet excluded = new BitSet();
        BitSet inGroup = new BitSet();
        for (int id = 0; id < definitions.functionCount(); id++) {
            Function function = definitions.function(id);
            String name = function.name();
            String[] spellings = {
                name,
                function.recordedName(),
                function.shortName(),
                name.replaceFirst("^MPI_", ""),
                function.identifier()
            };
            functions.set(id, filter.functions().includes(spellings));
            excluded.set(id, filter.functions().excludes(spellings));
            inGroup.set(id, filter.groups().isEmpty() || filter.groups().contains(FunctionGroup.of(function)));
        }
        BitSet within = new BitSet();
        BitSet barred = new BitSet();
        for (int path = 0; path < definitions.pathCount(); path++) {
            int function = definitions.functionOf(path);
            int parent = definitions.parent(path);
            within.set(path, functions.get(function) || parent != Definitions.NONE && within.get(parent));
            barred.set(path, excluded.get(function) || parent != Definitions.NONE && barred.get(parent));
            paths.set(path, within.get(path) && !barred.get(path) && inGroup.get(function));
        }
    }

    public Filter filter() {
        return filter;
    }

    public boolean passesPath(int path) {
        return !concernsCalls || paths.get(path);
    }

    /** Whether the path passes by its own function, and not only by a caller. */
    public boolean namesPath(int path) {
        return !concernsCalls
                || paths.get(path) && functions.get(trace.definitions().functionOf(path));
    }

    public boolean passesMessage(int message) {
        Messages messages = trace.messages();
        return passesEnvelope(message)
                && (passesEnd(messages.sender(message), messages.send(message))
                        || passesEnd(messages.receiver(message), messages.receive(message)));
    }

    private boolean passesEnd(int rank, int action) {
        return filter.ranks().contains(rank)
                && (!concernsCalls
                        || action != Actions.NONE && paths.get(trace.actions().path(action)));
    }

    private boolean passesEnvelope(int message) {
        Messages messages = trace.messages();
        return !concernsMessages
                || communicators.get(messages.communicator(message))
                        && filter.tags().contains(messages.tag(message))
                        && filter.sizes().contains(messages.bytes(message));
    }

    /** Whether an action has the communicator, tag and size that are asked for. */
    public boolean passesAction(int action) {
        Actions actions = trace.actions();
        Program.Kind kind = actions.kind(action);
        return kind.hasMessage()
                ? passesEnvelope(actions.message(action))
                : kind == Program.Kind.COLLECTIVE && passesCollectiveOn(actions.communicator(action));
    }

    private boolean passesCollectiveOn(int communicator) {
        return filter.tags().isAll() && filter.sizes().isAll() && communicators.get(communicator);
    }

    /** The occurrences of which anything passes. */
    public BitSet occurrences(Run run, Progress progress) {
        Occurrences all = run.patterns().occurrences();
        BitSet passing = new BitSet();
        if (!filter.isOn()) {
            passing.set(0, all.count());
            return passing;
        }
        for (int message = 0; message < trace.messages().count(); message++) {
            progress.count("Filtering", message, trace.messages().count());
            if (passesMessage(message)) {
                passing.set(all.of(message));
            }
        }
        IntStream.range(0, all.count())
                .filter(each -> all.act(each) >= 0 && passesAct(run.steps().collectives(), all.act(each)))
                .forEach(passing::set);
        return passing;
    }

    private boolean passesAct(Collectives collectives, int id) {
        Collectives.Act act = collectives.act(id);
        return IntStream.of(act.paths()).anyMatch(this::passesPath)
                && act.callers().keySet().intStream().anyMatch(this::passesCollectiveOn)
                && collectives.ranks(id).anyMatch(filter.ranks()::contains);
    }
}
