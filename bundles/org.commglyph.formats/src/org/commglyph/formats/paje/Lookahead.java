package org.commglyph.formats.paje;

import org.commglyph.formats.io.Fields;
import org.commglyph.formats.io.Names;
import org.eclipse.jdt.annotation.Nullable;

/**
 * Brings what the coming lines need into the processor's cache. Among very many containers each line misses it several
 * times in a row, which is most of the reading's time. In loops that do nothing else, the misses of many lines overlap.
 */
final class Lookahead {
    /** The state of fewer containers stays in the cache. */
    static final int MANY_CONTAINERS = 1 << 15;

    private static final int LINES = 64;

    private final Names<EventDefinition> definitions;
    private final Names<Container> containers;
    private final Producer producer;
    private final Fields coming = new Fields();
    private final int[] numbers = new int[LINES];
    private final @Nullable Container[] found = new Container[LINES];
    private int left;
    /** Of what was read, so that the compiler cannot leave that out. */
    long sum;

    Lookahead(Names<EventDefinition> definitions, Names<Container> containers, Producer producer) {
        this.definitions = definitions;
        this.containers = containers;
        this.producer = producer;
    }

    void pass(Fields line) {
        if (--left > 0) {
            return;
        }
        for (left = 0; left < LINES && coming.follow(left == 0 ? line : coming); left++) {
            EventDefinition definition = definitions.get(coming, 0);
            numbers[left] = definition == null
                    ? -1
                    : Names.number(
                            coming,
                            definition.place(
                                    definition.place(Field.END_POINT) < 0 ? Field.CONTAINER : Field.END_POINT));
        }
        for (int at = 0; at < left; at++) {
            found[at] = containers.get(numbers[at]);
        }
        for (int at = 0; at < left; at++) {
            Container container = found[at];
            numbers[at] = container == null ? Container.NONE : container.location;
        }
        for (int at = 0; at < left; at++) {
            sum += numbers[at] == Container.NONE ? 0 : producer.touch(numbers[at]);
        }
    }
}
