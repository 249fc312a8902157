package org.commglyph.formats.paje;

import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.Fields;
import org.commglyph.formats.io.Texts;
import org.commglyph.trace.Messages;
import org.eclipse.jdt.annotation.Nullable;

/**
 * The key of a link in SMPI: "sender_receiver_tag_serial", or without the tag in old versions. Sender and receiver are
 * process ids, and negative for MPI_ANY_SOURCE. We match by these and not by the serial, which often pairs wrongly.
 */
record SimGridKey(int sender, int receiver, int tag) {
    private static final int ANY_TAG = -444;
    private static final int PROC_NULL = -666;

    static @Nullable SimGridKey of(Event event) {
        Fields fields = event.fields;
        int end = fields.end(event.place(Field.KEY));
        int[] numbers = {0, 0, Messages.UNKNOWN_TAG};
        int count = 0;
        for (int start = fields.start(event.place(Field.KEY)), at = start; at < end && count < numbers.length; at++) {
            if (fields.bytes()[at] == '_') {
                long number = Texts.integer(fields.bytes(), start, at);
                if (number != (int) number) {
                    return null;
                }
                numbers[count++] = (int) number;
                start = at + 1;
            }
        }
        return count < 2
                ? null
                : new SimGridKey(numbers[0], numbers[1], numbers[2] == ANY_TAG ? TraceBuilder.ANY : numbers[2]);
    }

    boolean isFromNobody() {
        return sender == PROC_NULL;
    }

    /** Whether the message is one of those that make up a collective. */
    boolean isInternal() {
        return tag < TraceBuilder.ANY;
    }
}
