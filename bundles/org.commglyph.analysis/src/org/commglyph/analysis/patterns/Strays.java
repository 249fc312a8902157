package org.commglyph.analysis.patterns;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.commglyph.analysis.steps.Steps;
import org.commglyph.trace.Messages;

/**
 * A rank that makes its call from another place, such as inside a timer's region, falls out of its round. This puts
 * such messages back where a formula misses them at the same steps, and passes all findings on in order.
 */
final class Strays {
    private static final int WINDOW = 32;

    /** A finding, and the steps from its first send to its last receive. */
    private record Placed(Finding finding, int firstStep, int lastStep) {}

    private final Messages messages;
    private final Steps steps;
    private final Consumer<Finding> next;
    private final List<Placed> window = new ArrayList<>();

    Strays(Messages messages, Steps steps, Consumer<Finding> next) {
        this.messages = messages;
        this.steps = steps;
        this.next = next;
    }

    void add(Finding finding) {
        if (finding.formula().kind() != Kind.IRREGULAR && finding.exceptions() == 0 && window.isEmpty()) {
            next.accept(finding);
            return;
        }
        int[] ids = finding.messages();
        window.add(new Placed(
                finding,
                IntStream.of(ids).map(steps::ofSend).min().orElseThrow(),
                IntStream.of(ids).map(steps::ofReceive).max().orElseThrow()));
        if (window.size() > WINDOW) {
            passOldest();
        }
    }

    void finish() {
        while (!window.isEmpty()) {
            passOldest();
        }
    }

    private void passOldest() {
        for (int other = 1; other < window.size(); other++) {
            Placed oldest = window.get(0);
            Placed later = window.get(other);
            Optional<Placed> joined = join(oldest, later).or(() -> join(later, oldest));
            if (joined.isPresent()) {
                window.set(0, joined.get());
                window.remove(other--);
            }
        }
        next.accept(window.remove(0).finding);
    }

    private Optional<Placed> join(Placed host, Placed stray) {
        Fit fit = host.finding.parts().get(0).fit();
        if (stray.finding.formula().kind() != Kind.IRREGULAR
                || !(host.finding.formula() instanceof Direct formula)
                || host.finding.parts().size() > 1
                || stray.finding.size() > fit.missing()
                || stray.firstStep > host.lastStep
                || stray.lastStep < host.firstStep
                || !IntStream.of(stray.finding.messages())
                        .allMatch(id -> formula.describes(messages.sender(id), messages.receiver(id)))) {
            return Optional.empty();
        }
        Part joined = Part.of(
                formula,
                IntStream.concat(IntStream.of(host.finding.messages()), IntStream.of(stray.finding.messages()))
                        .toArray(),
                messages);
        return joined.fit().extra() > fit.extra()
                ? Optional.empty()
                : Optional.of(new Placed(Finding.of(joined), host.firstStep, host.lastStep));
    }
}
