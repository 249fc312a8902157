/** Long work: its progress, its threads and its memory. */
@NonNullByDefault
package org.commglyph.trace.work;

import org.eclipse.jdt.annotation.NonNullByDefault;
