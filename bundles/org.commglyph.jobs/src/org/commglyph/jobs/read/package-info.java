/** Reads job logs: every format becomes rows of cells, which one builder understands. */
@NonNullByDefault
package org.commglyph.jobs.read;

import org.eclipse.jdt.annotation.NonNullByDefault;
