package org.commglyph.analysis.findings;

/** What a rule has found. Its words are made from its fields. */
public interface Fact {
    Finding.Type type();

    /** What happens, and where. */
    String sentence();

    /** What people usually do about it. */
    String advice();
}
