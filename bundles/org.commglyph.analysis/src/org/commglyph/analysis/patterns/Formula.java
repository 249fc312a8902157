package org.commglyph.analysis.patterns;

import java.util.List;
import java.util.Optional;

/** Says who sends to whom, over world ranks. */
public sealed interface Formula permits Direct, Stencil, Staged, Formula.Irregular {
    Formula IRREGULAR = new Irregular();

    Kind kind();

    /** "Ring +3". */
    String title();

    /** "groups of 16", or nothing. */
    String detail();

    /** "Ring +3, groups of 16". */
    default String label() {
        return detail().isEmpty() ? title() : title() + ", " + detail();
    }

    /** The pieces of a composite; none for any other formula. */
    default List<Direct> parts() {
        return List.of();
    }

    /** The offset, ring or exchange that this is, though perhaps on some ranks only. */
    default Optional<Shift> shift() {
        return Optional.empty();
    }

    /** No formula: the messages are their own description. */
    record Irregular() implements Formula {
        @Override
        public Kind kind() {
            return Kind.IRREGULAR;
        }

        @Override
        public String title() {
            return "Irregular";
        }

        @Override
        public String detail() {
            return "";
        }
    }
}
