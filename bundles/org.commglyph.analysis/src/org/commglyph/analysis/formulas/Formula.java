package org.commglyph.analysis.formulas;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.commglyph.trace.store.Stored;

/** Says who sends to whom, over world ranks. */
public sealed interface Formula permits Direct, Stencil, Chain, Collective, Formula.Irregular {
    Formula IRREGULAR = new Irregular();

    Kind kind();

    /** "Ring +3". */
    String title();

    /** "groups of 16", or nothing. */
    String detail();

    /** "Ring +3, groups of 16". */
    default String label() {
        return join(title(), detail());
    }

    /** The pieces of a composite; none for any other formula. */
    default List<Direct> parts() {
        return List.of();
    }

    /** The formula as one of its teams sees it, if it has teams. */
    default Formula local() {
        return this;
    }

    default Optional<Teams> teams() {
        return Optional.empty();
    }

    /** Joins the pieces of a detail that are not empty. */
    static String join(String... pieces) {
        return Stream.of(pieces).filter(piece -> !piece.isEmpty()).collect(Collectors.joining(", "));
    }

    /** The offset, ring or exchange that this is, though perhaps on some ranks only or within teams. */
    default Optional<Shift> shift() {
        return Optional.empty();
    }

    /** No formula: the messages are their own description. */
    @Stored("Irregular")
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
