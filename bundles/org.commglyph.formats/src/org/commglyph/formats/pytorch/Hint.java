package org.commglyph.formats.pytorch;

import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the calls around a launch say of its purpose. A set of them is an int. */
enum Hint {
    BACKWARD("autograd::engine.*|(.*/)?torch/(autograd/__init__|autograd/graph|_tensor)\\.py.*backward"),
    SHARDED("FSDP::.*|FullyShardedDataParallel.*|(.*/)?torch/distributed/(_composable/)?fsdp/.*"),
    SENDS_ACTIVATION("PP:\\d+SEND_F\\d+"),
    SENDS_GRADIENT("PP:\\d+SEND_B\\d+"),
    /** A zero-bubble schedule computes the weights' gradients apart. */
    SPLITS_BACKWARD("PP:\\d+W\\d+");

    private final Pattern names;

    Hint(String names) {
        this.names = Pattern.compile(names);
    }

    /** Of a slice's name, or of a frame's file and function. */
    static int in(String name) {
        return Stream.of(values())
                .filter(each -> each.names.matcher(name).matches())
                .mapToInt(each -> 1 << each.ordinal())
                .sum();
    }

    boolean isIn(int hints) {
        return (hints & 1 << ordinal()) != 0;
    }
}
