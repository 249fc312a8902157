package org.commglyph.analysis.patterns;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Trace;

/** Joins consecutive findings into butterflies, trees and fans, and passes all on in order. */
final class Stages {
    private static final int FEWEST_BUTTERFLY_STAGES = 3;
    /** More than any tree has. The limit keeps a trace of tiny rounds linear. */
    private static final int MOST_LEVELS = 64;

    private final Messages messages;
    private final int worldSize;
    private final Function<int[], List<CallSite>> sourcesOf;
    private final Consumer<Finding> next;
    /** Together they have no more messages than a tree. */
    private final Deque<Finding> levels = new ArrayDeque<>();

    private final List<Finding> exchanges = new ArrayList<>();
    private List<CallSite> exchangeSources = List.of();
    private int levelMessages;

    Stages(Trace trace, Function<int[], List<CallSite>> sourcesOf, Consumer<Finding> next) {
        messages = trace.messages();
        worldSize = trace.ranks();
        this.sourcesOf = sourcesOf;
        this.next = next;
    }

    void add(Finding finding) {
        if (finding.formula() instanceof Shift shift
                && shift.kind() == Kind.EXCHANGE
                && shift.coversAllRanks()
                && finding.parts().size() == 1) {
            passLevels(0);
            List<CallSite> sources = sourcesOf.apply(finding.messages());
            if (!sources.equals(exchangeSources) || !continuesButterfly(shift.stride())) {
                passExchanges();
            }
            exchanges.add(finding);
            exchangeSources = sources;
        } else {
            passExchanges();
            addLevel(finding);
        }
    }

    void finish() {
        passExchanges();
        passLevels(0);
    }

    private int stride(int exchange) {
        return exchanges.get(exchange).formula().shift().orElseThrow().stride();
    }

    private boolean continuesButterfly(int stride) {
        int count = exchanges.size();
        if (count == 0) {
            return false;
        }
        int last = stride(count - 1);
        return stride == 2 * last && stride(0) <= last || 2 * stride == last && stride(0) >= last;
    }

    private void passExchanges() {
        if (exchanges.size() >= FEWEST_BUTTERFLY_STAGES) {
            List<Direct> stages = exchanges.stream()
                    .<Direct>map(each -> each.formula().shift().orElseThrow())
                    .toList();
            next.accept(new Finding(
                    new Staged(Kind.BUTTERFLY, stages),
                    exchanges.stream().map(each -> each.parts().get(0)).toList()));
        } else {
            exchanges.forEach(next);
        }
        exchanges.clear();
    }

    private void addLevel(Finding finding) {
        levels.add(finding);
        levelMessages += finding.size();
        passLevels(worldSize - 1);
        if (levels.size() > 1 && levelMessages == worldSize - 1 && levels.size() <= MOST_LEVELS) {
            int[] ids = levels.stream()
                    .flatMapToInt(level -> IntStream.of(level.messages()))
                    .toArray();
            Fit fit = DirectFinder.rooted(Pairs.of(ids, messages), worldSize);
            if (fit.isExact()) {
                levels.clear();
                levelMessages = 0;
                next.accept(Finding.of(new Part(fit, ids)));
            }
        }
    }

    /** Passes on the oldest, until at most so many messages are left. */
    private void passLevels(int messagesLeft) {
        while (levelMessages > messagesLeft) {
            Finding oldest = levels.remove();
            levelMessages -= oldest.size();
            next.accept(oldest);
        }
    }
}
