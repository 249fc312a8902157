package org.commglyph.analysis.source;

import java.nio.file.Path;

/**
 * A stretch of one line of a source file.
 *
 * @param line from 1
 * @param name the word on it that is meant; empty for the whole line
 */
public record Passage(Path file, int line, String name) {}
