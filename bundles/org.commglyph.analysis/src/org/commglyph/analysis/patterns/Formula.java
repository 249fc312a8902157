package org.commglyph.analysis.patterns;

/** Says who sends to whom, over world ranks. */
public sealed interface Formula permits Shift, Formula.Irregular {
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
